import { addDays, addMs } from "../base/time.ts";
import { prepared } from "../store/prepared.ts";
import type { ActionRow } from "../store/schema.ts";
import { auditAction, dataOf, updateAction } from "./actions.ts";
import type { Change } from "./audit.ts";
import { applyEffects } from "./effects.ts";
import { dataWith } from "./in-flight.ts";
import { outsideRefunds } from "./outside-refunds.ts";
import { type Answer, BY_HAND, type Task } from "./provider.ts";
import { taskOf } from "./task.ts";

export { BY_HAND, OWN_BOOKS } from "./provider.ts";

/** After this many tries in a row without an answer, a person is asked to look. The tries go on. */
export const PATIENT_ATTEMPTS = 8;
/** So is one asked when a provider has kept an action pending for this long. */
const PATIENT_DAYS = 10;
const FIRST_WAIT_MS = 5000;
const LONGEST_WAIT_MS = 3_600_000;

/** The attempt from which a problem needs a person. Polls that the provider has answered do not count towards it. */
export function lastPatientAttempt(action: ActionRow): number {
  return (dataOf(action).accepted?.attempt ?? 0) + PATIENT_ATTEMPTS;
}

export function isStuck(action: ActionRow): boolean {
  return action.status === "failed" || (action.problem !== null && action.attempts >= lastPatientAttempt(action));
}

/** The provider has sent the money, and only its settlement is left. Nothing else waits for that. */
export function isUnderWay(action: ActionRow): boolean {
  return dataOf(action).accepted?.underWay === true;
}

const makeQueuedDue = prepared((db, { at, caseId }: Record<"at" | "caseId", string>) =>
  db
    .updateTable("actions")
    .set({ due_at: at })
    .where("case_id", "=", caseId)
    .where("status", "in", ["pending", "unknown"])
    .where("held", "=", 0)
    .where("due_at", "is", null),
);

/** Makes the case's actions due that were queued behind another. */
async function releaseQueued({ tx, at }: Change, { case_id }: ActionRow): Promise<void> {
  await makeQueuedDue(tx, { at, caseId: case_id });
}

function nextTry({ at }: Change, { attempts }: ActionRow, atLeastMs = 0): string {
  const waitMs = Math.min(LONGEST_WAIT_MS, Math.max(atLeastMs, FIRST_WAIT_MS * 2 ** Math.max(0, attempts - 1)));
  return addMs(at, waitMs);
}

export async function succeed(
  change: Change,
  action: ActionRow,
  task: Task,
  by: { provider: string; providerRef?: string; note?: string; warning?: string },
): Promise<void> {
  await applyEffects(change, action, task);
  const fields = {
    provider: by.provider,
    provider_ref: by.providerRef ?? action.provider_ref,
    due_at: null,
    problem: by.warning ?? null,
    data: dataWith(action, {
      unanswered: undefined,
      accepted: undefined,
      ...(by.provider !== BY_HAND && { refundsWhenStuck: undefined }),
    }),
  };
  const done = await updateAction(change, action, { ...fields, status: "succeeded" });
  await releaseQueued(change, action);
  const { changes } = dataOf(action);
  await auditAction(change, "succeeded", done, changes || by.note ? { changes, note: by.note } : undefined);
}

/** Records the outside refunds known when an action gets stuck, to tell them from any that staff then make by hand. */
export async function markStuck(change: Change, action: ActionRow): Promise<ActionRow> {
  if (!action.payment_id || dataOf(action).refundsWhenStuck) return action;
  const refundsWhenStuck = (await outsideRefunds(change.tx, action)).map(({ id }) => id);
  return updateAction(change, action, { data: dataWith(action, { refundsWhenStuck }) });
}

/**
 * A failed action keeps its reservation until a person retries it, does it by hand or cancels it. `forReview`
 * marks one that was never tried, because a person must decide on it first.
 */
export async function fail(change: Change, action: ActionRow, reason: string, forReview?: true): Promise<void> {
  const data = dataWith(action, { unanswered: undefined, accepted: undefined });
  const failed = await updateAction(change, action, { status: "failed", due_at: null, problem: reason, data });
  await auditAction(change, "failed", await markStuck(change, failed), { reason, ...(forReview && { forReview }) });
}

async function recordAccepted(
  change: Change,
  action: ActionRow,
  { providerRef, underWay }: Extract<Answer, { status: "pending" }>,
): Promise<void> {
  const { since = change.at } = dataOf(action).accepted ?? {};
  const isOverdue = addDays(since, PATIENT_DAYS) < change.at;
  const overdue = `It has been pending at ${action.provider} for over ${PATIENT_DAYS} days. Ask them why. Do not pay it by hand unless it fails.`;
  await updateAction(change, action, {
    status: "pending",
    provider_ref: providerRef ?? action.provider_ref,
    problem: isOverdue ? overdue : null,
    due_at: nextTry(change, action),
    data: dataWith(action, { accepted: { since, attempt: isOverdue ? 0 : action.attempts, underWay } }),
  });
  if (underWay) await releaseQueued(change, action);
}

async function keepWaiting(
  change: Change,
  action: ActionRow,
  answer: Exclude<Answer, { status: "succeeded" | "failed" }>,
): Promise<void> {
  if (answer.status === "pending") return recordAccepted(change, action, answer);
  const problem = dataOf(action).accepted
    ? `${answer.reason} It was accepted earlier, so do not pay it by hand unless it fails.`
    : answer.reason;
  if (answer.status === "later") {
    await updateAction(change, action, {
      problem,
      due_at: nextTry(change, action, answer.retryAfterMs),
    });
  } else {
    // The next attempt asks the provider first, so the new key is used only if nothing came of the old one.
    const key_round = action.key_round + Number(answer.keySpent ?? false);
    const unknown = await updateAction(change, action, {
      status: "unknown",
      problem,
      key_round,
      due_at: nextTry(change, action, answer.retryAfterMs),
    });
    if (action.status !== "unknown") await auditAction(change, "unknown", unknown, { reason: answer.reason });
  }
}

/** A provider overrules "done by hand" only by reporting that the refund which the person confirmed has failed. */
function overrulesPerson(action: ActionRow, answer: Answer): boolean {
  if (answer.status !== "failed" || !answer.providerRef) return false;
  return (action.provider_ref ?? answer.providerRef) === answer.providerRef;
}

/** Records a provider's answer about an action. A success can later become a failure, but never `unknown`. */
export async function recordAnswer(change: Change, action: ActionRow, answer: Answer, provider: string): Promise<void> {
  if (action.status === "cancelled" || (action.provider === BY_HAND && !overrulesPerson(action, answer))) return;
  if (answer.status === "succeeded") {
    // A failure update can arrive before the reply that reported the same refund as a success.
    const failedSince = action.status === "failed" && action.provider_ref === answer.providerRef;
    if (action.status !== "succeeded" && !failedSince)
      await succeed(change, action, await taskOf(change.tx, action), { provider, providerRef: answer.providerRef });
  } else if (answer.status === "failed") {
    const provider_ref = answer.providerRef ?? action.provider_ref;
    const named = await updateAction(change, action, { provider, provider_ref });
    if (action.status !== "failed") await fail(change, named, answer.reason);
  } else if (action.status === "pending" || action.status === "unknown") await keepWaiting(change, action, answer);
}
