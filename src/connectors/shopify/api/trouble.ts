import type { Answer } from "../../../ledger/provider.ts";

type Outcome = Extract<Answer, { reason: string }>;

/** A call that gave no result, with what that means for a task: `later` and `failed` certainly changed nothing. */
export class Trouble extends Error {
  readonly answer: Outcome;
  /** Shopify's own name for the error. */
  readonly code: string | undefined;

  constructor(answer: Outcome, code?: string) {
    super(answer.reason);
    this.answer = answer;
    this.code = code;
  }
}

export const cannot = (reason: string, code?: string): Trouble => new Trouble({ status: "failed", reason }, code);
export const notNow = (reason: string, retryAfterMs?: number): Trouble =>
  new Trouble({ status: "later", reason, retryAfterMs });
export const inDoubt = (reason: string): Trouble => new Trouble({ status: "unknown", reason });

export function isFinal(error: unknown): error is Trouble {
  return error instanceof Trouble && error.answer.status === "failed";
}
