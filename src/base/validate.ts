import type { z } from "zod";
import { InputError } from "./errors.ts";

const MOST_PROBLEMS_SHOWN = 5;

function pathOf(keys: readonly PropertyKey[]): string {
  return keys
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .replace(/^\./, "");
}

/** One schema problem in plain words, such as `items[0].quantity: must be at least 1`. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  const path = pathOf(issue.path);
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => `unknown field "${pathOf([...issue.path, key])}"`).join("; ");
  }
  if (path && issue.code === "invalid_type" && issue.input === undefined) return `${path} is required`;
  const given = issue.code === "invalid_value" && issue.input !== undefined ? JSON.stringify(issue.input) : "";
  const cause = issue.message.replace(/^Invalid (input|option): /, "") + (given ? `, not ${given.slice(0, 60)}` : "");
  return path ? `${path}: ${cause}` : cause;
}

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  const problems = result.error.issues.map(describeIssue);
  const hidden = problems.length - MOST_PROBLEMS_SHOWN;
  throw new InputError(problems.slice(0, MOST_PROBLEMS_SHOWN).join("; ") + (hidden > 0 ? `; and ${hidden} more` : ""));
}
