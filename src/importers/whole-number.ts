import { z } from "zod";
import { MOST_UNITS } from "../shop/fields.ts";

/** Tools that turn a sheet into JSON write every cell as text, so `"3"` counts as 3. */
export function wholeNumber(schema: z.ZodNumber): z.ZodType<number, unknown> {
  return z.preprocess(
    (value) => (typeof value === "string" && /^-?\d{1,15}$/.test(value.trim()) ? Number(value) : value),
    schema,
  );
}

export const countField = z.int("expected a whole number").min(0, "must not be negative");

export const unitsField = wholeNumber(countField.max(MOST_UNITS));
