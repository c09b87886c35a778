import type { ActionRow } from "../store/schema.ts";
import { auditAction, dataOf, updateAction } from "./actions.ts";
import type { Change } from "./audit.ts";
import { applyEffects } from "./effects.ts";
import type { Answer, Task } from "./provider.ts";
import { taskOf } from "./task.ts";

/** The provider's name when Redress's own books carry out an action, and no money moves. */
export const OWN_BOOKS = "books";
export const BY_HAND = "by_hand";

/** After this many tries without a result, a person is asked to look. The tries go on. */
export const PATIENT_ATTEMPTS = 8;
const FIRST_WAIT_MS = 5000;
const LONGEST_WAIT_MS = 3_600_000;

function nextTry({ at }: Change, { attempts }: ActionRow, atLeastMs = 0): string {
  const waitMs = Math.min(LONGEST_WAIT_MS, Math.max(atLeastMs, FIRST_WAIT_MS * 2 ** Math.max(0, attempts - 1)));
  return new Date(Date.parse(at) + waitMs).toISOString();
}

export async function succeed(
  change: Change,
  action: ActionRow,
  task: Task,
  by: { provider: string; providerRef?: string; note?: string },
): Promise<void> {
  await applyEffects(change, action, task);
  const fields = {
    provider: by.provider,
    provider_ref: by.providerRef ?? action.provider_ref,
    due_at: null,
    problem: null,
  };
  const done = await updateAction(change, action, { ...fields, status: "succeeded" });
  await change.tx
    .updateTable("actions")
    .set({ due_at: change.at })
    .where("case_id", "=", action.case_id)
    .where("status", "in", ["pending", "unknown"])
    .where("held", "=", 0)
    .where("due_at", "is", null)
    .execute();
  const { changes } = dataOf(action);
  await auditAction(change, "succeeded", done, changes || by.note ? { changes, note: by.note } : undefined);
}

/** A failed action keeps its reservation until a person retries it, does it by hand or calls it off. */
export async function fail(change: Change, action: ActionRow, reason: string): Promise<void> {
  await auditAction(
    change,
    "failed",
    await updateAction(change, action, { status: "failed", due_at: null, problem: reason }),
    { reason },
  );
}

async function keepWaiting(
  change: Change,
  action: ActionRow,
  answer: Exclude<Answer, { status: "succeeded" | "failed" }>,
): Promise<void> {
  if (answer.status === "pending") {
    const provider_ref = answer.providerRef ?? action.provider_ref;
    await updateAction(change, action, {
      status: "pending",
      provider_ref,
      problem: null,
      due_at: nextTry(change, action),
    });
  } else if (answer.status === "later") {
    await updateAction(change, action, {
      problem: answer.reason,
      due_at: nextTry(change, action, answer.retryAfterMs),
    });
  } else {
    // The next attempt asks the provider first, so the new key is used only if nothing came of the old one.
    const key_round = action.key_round + Number(answer.keySpent ?? false);
    const unknown = await updateAction(change, action, {
      status: "unknown",
      problem: answer.reason,
      key_round,
      due_at: nextTry(change, action),
    });
    if (action.status !== "unknown") await auditAction(change, "unknown", unknown, { reason: answer.reason });
  }
}

/** Records what a provider says of an action. A success can later turn into a failure, but not back into doubt. */
export async function recordAnswer(change: Change, action: ActionRow, answer: Answer, provider: string): Promise<void> {
  if (action.status === "cancelled" || action.provider === BY_HAND) return;
  if (answer.status === "succeeded") {
    // News of a failure can overtake the reply that reported the same refund as a success.
    const failedSince = action.status === "failed" && action.provider_ref === answer.providerRef;
    if (action.status !== "succeeded" && !failedSince)
      await succeed(change, action, await taskOf(change.tx, action), { provider, providerRef: answer.providerRef });
  } else if (answer.status === "failed") {
    const named = answer.providerRef
      ? await updateAction(change, action, { provider_ref: answer.providerRef })
      : action;
    if (action.status !== "failed") await fail(change, named, answer.reason);
  } else if (action.status === "pending" || action.status === "unknown") await keepWaiting(change, action, answer);
}
