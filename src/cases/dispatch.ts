import { isRefusal, type Refusal } from "../base/refusal.ts";
import { actionsOf, isOpen, updateAction } from "../ledger/actions.ts";
import { lastCheck } from "../ledger/last-check.ts";
import { fail, OWN_BOOKS, succeed } from "../ledger/outcomes.ts";
import { taskOf } from "../ledger/task.ts";
import type { ActionRow } from "../store/schema.ts";
import { changeCase, type Held } from "./case-rows.ts";
import { type Engine, SYSTEM } from "./engine.ts";
import { progress } from "./progress.ts";
import { callProvider, type Lease, leaseEnd } from "./provider-call.ts";
import type { CaseRecord } from "./record.ts";
import { type Case, viewOf } from "./view.ts";

/** Does an action in Redress's own books, fails it, or leases it for a provider. */
async function start({ engine, change }: Held, action: ActionRow): Promise<Lease | "done" | "failed"> {
  const task = await taskOf(change.tx, action);
  // What may have reached one provider is never given to another.
  const provider = engine.providers.find((each) => (action.sent ? each.name === action.provider : each.handles(task)));
  if (provider) {
    const fields = { provider: provider.name, attempts: action.attempts + 1, due_at: leaseEnd(engine, change.at) };
    return { action: await updateAction(change, action, fields), task, provider };
  }
  const problem = action.provider
    ? `It was meant for ${action.provider}, which is no longer set up.`
    : await lastCheck(change.tx, task);
  if (problem) await fail(change, action, problem);
  else await succeed(change, action, task, { provider: OWN_BOOKS });
  return problem ? "failed" : "done";
}

/** A case's actions run in order, and one that has not succeeded holds up the rest: no refund before its charge. */
async function advance(held: Held): Promise<Lease | undefined> {
  const { change, record } = held;
  const queue = (await actionsOf(change.tx, record.id)).filter((action) => isOpen(action) && !action.held);
  if (queue.length === 0) return undefined;
  let lease: Lease | undefined;
  for (const [index, action] of queue.entries()) {
    const waits =
      action.status === "failed" || (action.due_at !== null && action.due_at > change.at && action.attempts > 0);
    const result = waits ? "waits" : await start(held, action);
    if (result === "done") continue;
    if (typeof result === "object") lease = result;
    // Those behind it become due again in the transaction that records its success.
    for (const behind of queue.slice(index + 1))
      if (behind.due_at) await updateAction(change, behind, { due_at: null });
    break;
  }
  await progress(held);
  return lease;
}

/** Runs whatever of a case's actions is due, and gives the case as that leaves it. */
export async function runActions(engine: Engine, caseId: string): Promise<CaseRecord | Refusal> {
  for (;;) {
    const step = await changeCase(engine, caseId, SYSTEM, async (held) => ({
      lease: await advance(held),
      record: held.record,
    }));
    if (isRefusal(step)) return step;
    if (!step.lease) return step.record;
    await callProvider(engine, step.lease);
  }
}

export async function runInline(engine: Engine, record: CaseRecord): Promise<CaseRecord> {
  const hasWork = record.status === "executing" || record.status === "needs_attention";
  if (!hasWork || engine.dispatch !== "inline" || engine.shadow) return record;
  const after = await runActions(engine, record.id);
  return isRefusal(after) ? record : after;
}

/** How every operation ends: the change has committed, its actions run, and the case is shown. */
export async function afterChange(engine: Engine, result: CaseRecord | Refusal): Promise<Case | Refusal> {
  return isRefusal(result) ? result : viewOf(engine, await runInline(engine, result));
}
