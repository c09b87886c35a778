import { z } from "zod";
import { InputError, messageOf } from "../base/errors.ts";
import { validate } from "../base/validate.ts";
import { listOf } from "../base/words.ts";
import { IDENTITIES } from "../shop/vocabulary.ts";
import { expectationSchema } from "./expectation.ts";

const MOST_STEPS = 100;
const MOST_DAYS = 3650;

// Requests and reports are checked by the operations that take them, as they would be in real use.
const fields = z.record(z.string(), z.unknown());
const message = z.union([z.string().transform((text) => ({ text })), fields], "expected text or a request");

const moves = {
  submit: message,
  reply: message,
  review: z.enum(["approve", "deny", "close"]),
  revise: z.union([z.string(), z.array(fields)], "expected feedback or a list of corrections"),
  receive: z.union([z.literal(true), z.array(fields)], "expected true or a list of items"),
  days: z.int().min(1).max(MOST_DAYS),
};

const stepSchema = z
  .strictObject({ ...moves, case: z.int().min(1), expect: expectationSchema })
  .partial()
  .refine((step) => Object.keys(step).filter((key) => key in moves).length === 1, {
    error: `needs exactly one of ${listOf(Object.keys(moves), "or")}`,
    when: ({ issues }) => issues.length === 0,
  });

const steps = z.array(stepSchema).max(MOST_STEPS).default([]);

const lineSchema = z.looseObject(
  {
    expect: expectationSchema,
    sample: z
      .strictObject({
        name: z.string().optional(),
        now: z.string().optional(),
        shop: fields.optional(),
        identity: z.enum(IDENTITIES).optional(),
        before: steps,
        after: steps,
      })
      .prefault({}),
  },
  "a sample must be a JSON object",
);

export type Step = z.output<typeof stepSchema>;

export interface Sample {
  name?: string;
  now?: string;
  /** A shop file's content, which takes the place of the shop. */
  shop?: unknown;
  /** How far its requests' `customerId` and `email` are trusted. Without this, staff hand them in. */
  identity?: (typeof IDENTITIES)[number];
  /** In order, each with its place in the line. The line's own request has none. */
  steps: { place?: string; step: Step }[];
}

const NAME_CHARACTERS = 70;

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch (error) {
    throw new InputError(`not valid JSON: ${messageOf(error)}`);
  }
}

/** Reads one line of a samples file: a request, with `expect` and an optional `sample`. */
export function readSample(line: string): Sample {
  const { expect, sample, ...request } = validate(lineSchema, parseLine(line));
  const placed = (list: "before" | "after"): Sample["steps"] =>
    sample[list].map((step, index) => ({ place: `${list}[${index}]`, step }));
  const words = [request.id, request.subject, request.text].find((value) => typeof value === "string");
  return {
    name: sample.name ?? words?.replace(/\s+/g, " ").slice(0, NAME_CHARACTERS),
    now: sample.now,
    shop: sample.shop,
    identity: sample.identity,
    steps: [...placed("before"), { step: { submit: request, expect } }, ...placed("after")],
  };
}
