import { messageOf } from "../base/errors.ts";
import { getAction, updateAction } from "../ledger/actions.ts";
import { lastCheck } from "../ledger/last-check.ts";
import { recordAnswer } from "../ledger/outcomes.ts";
import type { Answer, Provider, Task } from "../ledger/provider.ts";
import { taskOf } from "../ledger/task.ts";
import { upsertRecords } from "../ledger/upsert-records.ts";
import type { ShopRecord } from "../shop/records.ts";
import type { ActionRow } from "../store/schema.ts";
import { changeCase } from "./case-rows.ts";
import { type Engine, makeChange, SYSTEM } from "./engine.ts";
import { progressWithWork } from "./progress.ts";

/** A worker's hold on an action. It has lapsed once the action's `attempts` has moved on. */
export interface Lease {
  action: ActionRow;
  task: Task;
  provider: Provider;
}

const unknown = (error: unknown): Answer => ({ status: "unknown", reason: messageOf(error) });

export function leaseEnd({ leaseMs }: Engine, at: string): string {
  return new Date(Date.parse(at) + leaseMs).toISOString();
}

function stillHolds({ action }: Lease, current: ActionRow | undefined): current is ActionRow {
  return current?.attempts === action.attempts && (current.status === "pending" || current.status === "unknown");
}

/** Checks the task against the shop's latest news, and commits the fact that it is about to be sent. */
function clearToSend(engine: Engine, lease: Lease, news: readonly ShopRecord[]): Promise<Task | Answer | undefined> {
  return makeChange(engine, SYSTEM, async (change) => {
    const action = await getAction(change.tx, lease.action.id);
    if (!stillHolds(lease, action)) return undefined;
    await upsertRecords(change, news, lease.provider.name);
    const task = await taskOf(change.tx, action);
    const reason = await lastCheck(change.tx, task);
    if (reason) return { status: "failed", reason };
    await updateAction(change, action, { sent: 1, due_at: leaseEnd(engine, change.at) });
    return task;
  });
}

/** Calls the provider outside any transaction. What may already have been sent is looked for before it is sent again. */
async function ask(engine: Engine, lease: Lease): Promise<Answer | undefined> {
  const { action, task, provider } = lease;
  const found = action.sent ? await provider.find(task).catch(unknown) : undefined;
  if (found) return found;
  const news = await provider
    .refresh?.(task)
    .catch((error: unknown): Answer => ({ status: "later", reason: messageOf(error) }));
  if (news && !Array.isArray(news)) return news;
  const cleared = await clearToSend(engine, lease, news ?? []);
  return cleared && "idempotencyKey" in cleared ? provider.perform(cleared).catch(unknown) : cleared;
}

/** Records an answer, unless it is about a task that a person has since retried, or `isCurrent` says that it is old. */
async function record(
  engine: Engine,
  { action, task, provider }: Lease,
  answer: Answer,
  isCurrent: (action: ActionRow) => boolean,
): Promise<void> {
  engine.log.info(
    { caseId: action.case_id, actionId: action.id, provider: provider.name, answer: answer.status },
    "Provider answered",
  );
  await changeCase(engine, action.case_id, SYSTEM, async (held) => {
    const current = await getAction(held.change.tx, action.id);
    if (!current || !isCurrent(current) || (await taskOf(held.change.tx, current)).id !== task.id) return;
    await recordAnswer(held.change, current, answer, provider.name);
    await progressWithWork(held);
  });
}

export async function callProvider(engine: Engine, lease: Lease): Promise<void> {
  const answer = await ask(engine, lease);
  // A success is a fact whoever saw it. Anything else from a worker whose lease has lapsed is old news.
  if (answer)
    await record(engine, lease, answer, (current) => answer.status === "succeeded" || stillHolds(lease, current));
}

/**
 * Asks the provider where an action stands now, as when a webhook says that it has changed. Asking, rather than
 * believing the event, makes repeated and reordered events harmless. Throws if the provider cannot be reached.
 */
export async function recheckAction(engine: Engine, actionId: string): Promise<boolean> {
  const { db } = engine.store;
  const action = await getAction(db, actionId);
  const provider = engine.providers.find(({ name }) => name === action?.provider);
  if (!action?.sent || !provider) return false;
  const task = await taskOf(db, action);
  const answer = await provider.find(task);
  if (answer?.status === "unknown" || answer?.status === "later") throw new Error(answer.reason);
  if (answer && answer.status !== "pending") await record(engine, { action, task, provider }, answer, () => true);
  return true;
}
