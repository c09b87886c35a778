import { messageOf } from "../../base/errors.ts";
import { addMs } from "../../base/time.ts";
import { type Engine, makeChange, now, SYSTEM } from "../../engine/engine.ts";
import { dataOf, getAction, updateAction } from "../../ledger/actions.ts";
import type { Change } from "../../ledger/audit.ts";
import { checkBeforeSending, paidByHandCheck } from "../../ledger/check-before-sending.ts";
import { dataWith, inFlightForMs, LEASES_IN_FLIGHT } from "../../ledger/in-flight.ts";
import { recordAnswer } from "../../ledger/outcomes.ts";
import { matchRefundsByHand, recordPaymentUpdate } from "../../ledger/outside-refunds.ts";
import { type Answer, BY_HAND, type Provider, type ProviderUpdate, type Task } from "../../ledger/provider.ts";
import { taskIdOf, taskOf } from "../../ledger/task.ts";
import { upsertRecords } from "../../ledger/upsert-records.ts";
import { LOCKS, touchesOfRecord } from "../../store/lock-names.ts";
import type { ActionRow } from "../../store/schema.ts";
import { applyCommand } from "../apply-command.ts";
import { type CaseTransaction, changeCase, touchesOfStoredCase } from "../storage/case-rows.ts";

/** A worker's hold on an action. It is no longer valid once the action's `attempts` has increased. */
export interface Lease {
  action: ActionRow;
  task: Task;
  provider: Provider;
  /** Runs before the task is cleared to send, in place of the provider's `refresh`. An answer ends the attempt. */
  prepare?(): Promise<Answer | undefined>;
  /** Saves the case in the transaction that records the answer, in place of the usual command. */
  afterAnswer?(caseTx: CaseTransaction, action: ActionRow): Promise<void>;
}

/** Only its holder may send this task, and only until `sendBy`. */
interface SendPermit {
  task: Task;
  sendBy: string;
}

const unknown = (error: unknown): Answer => ({ status: "unknown", reason: messageOf(error) });
const later = (error: unknown): Answer => ({ status: "later", reason: messageOf(error) });

export function leaseEnd({ leaseMs }: Engine, at: string, leases = 1): string {
  return addMs(at, leases * leaseMs);
}

function stillHolds({ action }: Lease, current: ActionRow | undefined): current is ActionRow {
  return current?.attempts === action.attempts && (current.status === "pending" || current.status === "unknown");
}

/** Measured from the start of the lease, because that is the last moment that its `find` is sure to have covered. */
function earlierRequestInFlightForMs({ action }: Lease): number {
  return inFlightForMs(action, action.updated_at);
}

async function saveUpdates(
  change: Change,
  { action, provider }: Lease,
  updates: readonly ProviderUpdate[],
): Promise<void> {
  const records = updates.filter((each) => each.kind !== "payment");
  await upsertRecords(change, records, provider.name);
  if (records.length > 0) await matchRefundsByHand(change, action.order_id);
  for (const each of updates) if (each.kind === "payment") await recordPaymentUpdate(change, each, provider.name);
}

/** Checks the task against the provider's latest updates, and commits the fact that it is about to be sent. */
function permitToSend(
  engine: Engine,
  lease: Lease,
  updates: readonly ProviderUpdate[],
): Promise<SendPermit | Answer | undefined> {
  async function touches(): Promise<string[]> {
    const updated = updates.flatMap((each) =>
      each.kind === "payment" ? LOCKS.order(each.orderId) : touchesOfRecord(each),
    );
    return [...(await touchesOfStoredCase(engine, lease.action.case_id)), ...updated];
  }
  return makeChange(
    engine,
    SYSTEM,
    async (change) => {
      const action = await getAction(change.tx, lease.action.id);
      // After a long stall, what this worker found is too old to act on, even if nobody has taken over.
      const isFresh = change.at <= leaseEnd(engine, lease.action.updated_at, LEASES_IN_FLIGHT);
      if (!stillHolds(lease, action) || !isFresh) return undefined;
      await saveUpdates(change, lease, updates);
      const task = await taskOf(change.tx, action);
      const reason = (await paidByHandCheck(change.tx, action)) ?? (await checkBeforeSending(change.tx, task));
      if (reason) return { status: "failed", reason };
      const retryAfterMs = earlierRequestInFlightForMs(lease);
      if (retryAfterMs > 0 && dataOf(action).unanswered?.keyRound !== action.key_round)
        return { status: "unknown", reason: action.problem ?? "The last request may still take effect.", retryAfterMs };
      const sendBy = leaseEnd(engine, change.at);
      const unanswered = { keyRound: action.key_round, until: leaseEnd(engine, change.at, LEASES_IN_FLIGHT) };
      await updateAction(change, action, { sent: 1, due_at: sendBy, data: dataWith(action, { unanswered }) });
      return { task, sendBy };
    },
    touches,
  );
}

/** Calls the provider outside any transaction. A task that may already have been sent is looked up before a resend. */
async function askProvider(engine: Engine, lease: Lease): Promise<Answer | undefined> {
  const { action, task, provider } = lease;
  const found = action.sent ? await provider.find(task).catch(unknown) : undefined;
  if (found) return found;
  const updates = await (lease.prepare ? lease.prepare() : provider.refresh?.(task))?.catch(later);
  if (updates && !Array.isArray(updates)) return updates;
  const cleared = await permitToSend(engine, lease, updates ?? []);
  if (!cleared || "status" in cleared) return cleared;
  return now(engine) <= cleared.sendBy ? provider.perform(cleared.task).catch(unknown) : undefined;
}

/**
 * The provider's refusal of this request does not prove that an earlier one failed. While that one could take effect
 * the result is `unknown`, because a failed action can be cancelled or paid by hand.
 */
function allowingForEarlierRequest(lease: Lease, answer: Answer): Answer {
  const retryAfterMs = earlierRequestInFlightForMs(lease);
  if (answer.status !== "failed" || answer.providerRef || retryAfterMs === 0) return answer;
  return { status: "unknown", reason: `${answer.reason} An earlier request may still take effect.`, retryAfterMs };
}

/** Applies the provider's answer to an action, unless it is about a task that a person's retry has since replaced. */
async function saveAnswer(
  engine: Engine,
  { action, task, provider, afterAnswer }: Lease,
  answer: Answer,
  apply: (change: Change, current: ActionRow) => Promise<void>,
): Promise<void> {
  engine.log.info(
    { caseId: action.case_id, actionId: action.id, provider: provider.name, answer: answer.status },
    "Provider answered",
  );
  await changeCase(engine, action.case_id, SYSTEM, async (caseTx) => {
    const current = await getAction(caseTx.change.tx, action.id);
    if (!current || taskIdOf(current) !== task.id) return;
    await apply(caseTx.change, current);
    const answered = (await getAction(caseTx.change.tx, action.id)) ?? current;
    if (afterAnswer) return afterAnswer(caseTx, answered);
    const failsNow = current.status !== "failed" && answered.status === "failed";
    await applyCommand(caseTx, failsNow ? "fail_action" : "run_actions");
  });
}

export async function callProvider(engine: Engine, lease: Lease): Promise<void> {
  const answer = await askProvider(engine, lease);
  if (!answer) return;
  await saveAnswer(engine, lease, answer, async (change, current) => {
    // A success is recorded whichever worker saw it. Any other answer is stale once the worker has lost its lease.
    if (answer.status !== "succeeded" && !stillHolds(lease, current)) return;
    // The provider rejected this request, so only the previous one is still unanswered.
    const turnedAway = answer.status === "failed" || answer.status === "later";
    const data = dataWith(current, { unanswered: dataOf(lease.action).unanswered });
    const action = turnedAway ? await updateAction(change, current, { data }) : current;
    await recordAnswer(change, action, allowingForEarlierRequest(lease, answer), lease.provider.name);
  });
}

/**
 * Asks the provider for an action's current status, for example after a webhook. Asking instead of trusting the event
 * makes repeated and reordered events harmless. Throws if the provider cannot be reached.
 */
export async function recheckAction(engine: Engine, actionId: string): Promise<boolean> {
  const { db } = engine.store;
  const action = await getAction(db, actionId);
  if (!action || !(action.sent || action.provider_ref)) return false;
  const task = await taskOf(db, action);
  const provider = engine.providers.find((each) =>
    action.provider === BY_HAND ? each.handles(task) : each.name === action.provider,
  );
  if (!provider) return false;
  const answer = await provider.find(task);
  if (answer?.status === "unknown" || answer?.status === "later") throw new Error(answer.reason);
  if (answer && answer.status !== "pending" && answer.status !== action.status) {
    await saveAnswer(engine, { action, task, provider }, answer, (change, current) =>
      recordAnswer(change, current, answer, provider.name),
    );
  }
  return true;
}
