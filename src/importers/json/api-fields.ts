import { z } from "zod";
import { at } from "../../base/errors.ts";
import type { Instant } from "../../base/time.ts";
import { type Minor, parseAmount } from "../../money/amount.ts";
import { MOST_CELL_CHARACTERS, MOST_LIST_ITEMS } from "../limits.ts";
import { type DateHabits, readDate } from "../spelling/dates.ts";
import { tidy } from "../spelling/text.ts";

/** Text from an API, which writes an empty string for what is absent. */
export const looseText = z
  .string()
  .max(MOST_CELL_CHARACTERS, `is longer than the limit of ${MOST_CELL_CHARACTERS} characters`)
  .transform((text) => tidy(text) || undefined)
  .optional();

export const signedDecimal = z.union([z.string().trim(), z.number()], "expected an amount").transform(String);

export function listField<Item extends z.ZodType>(item: Item, most = MOST_LIST_ITEMS): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).max(most, `has more than the limit of ${most} items`).default([]);
}

/** Reads the values of one order, naming the field in any complaint. */
export interface OrderValues {
  amount(field: string, text: string | undefined): Minor;
  signed(field: string, text: string): Minor;
  time(field: string, text: string | undefined, zone?: string): Instant | undefined;
}

export function orderValues(place: string, currency: string, habits: DateHabits): OrderValues {
  const amount = (field: string, text = "0"): Minor => at(`${place}.${field}`, () => parseAmount(text, currency));
  return {
    amount,
    signed: (field, text) => (text.startsWith("-") ? 0 - amount(field, text.slice(1)) : amount(field, text)),
    time: (field, text, timeZone = habits.timeZone) =>
      text === undefined ? undefined : at(`${place}.${field}`, () => readDate(text, { ...habits, timeZone })),
  };
}

export function fullName(person: { first_name?: string; last_name?: string } | undefined): string | undefined {
  return [person?.first_name, person?.last_name].filter(Boolean).join(" ") || undefined;
}
