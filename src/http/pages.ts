import { z } from "zod";
import { textField } from "../shop/fields.ts";

const limit = z.coerce.number().int().min(1).max(200).default(50);
const search = textField(200).trim().optional();

/** For lists in the order of a counter, and for lists of records. */
export const bySeq = { limit, cursor: z.coerce.number().int().min(0).optional() };
export const byId = { limit, cursor: textField(200).optional(), search };

export interface Page<Item> {
  items: Item[];
  /** Give this as `cursor` for the next page. */
  next: string | null;
}

export function pageOf<Item>(items: Item[], size: number, cursorOf: (item: Item) => string | number): Page<Item> {
  const last = items[size - 1];
  return { items, next: last ? String(cursorOf(last)) : null };
}

export function pageSchema(item: z.ZodType): z.ZodType {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}
