import { spaced } from "../../base/words.ts";
import { type ActionType, BOOK_ACTIONS } from "../../decide/remedies/offer.ts";
import { type Engine, SYSTEM } from "../../engine/engine.ts";
import { checkBeforeSending } from "../../ledger/check-before-sending.ts";
import { knownProviders } from "../../ledger/known-providers.ts";
import { succeed } from "../../ledger/outcomes.ts";
import { OWN_BOOKS, type Task } from "../../ledger/provider.ts";
import { taskOf } from "../../ledger/task.ts";
import type { ActionRow } from "../../store/schema.ts";
import { auditCase, type CaseTransaction } from "../storage/case-rows.ts";

/** These are entries in the ledger and nothing more, so no other system is needed for them. */
const ONLY_BOOKKEEPING: readonly ActionType[] = ["store_credit", "return"];
const MOVES_MONEY: readonly ActionType[] = ["refund", "charge"];

/**
 * Why a task that no provider handles must wait for a person, if it must. With no provider set at all, every action
 * type that Redress's own books support is recorded there.
 */
export function whyNotInOwnBooks({ providers }: Engine, { type }: Task): string | undefined {
  const recordable =
    BOOK_ACTIONS.some((each) => each === type) && !(providers.length > 0 && MOVES_MONEY.includes(type));
  return recordable
    ? undefined
    : `No connected system can do this ${spaced(type)}. Do it by hand, then mark it as done.`;
}

/** The actions that are recorded here and done nowhere else, although some provider is set. */
export function actionsLeftToTheShop({ providers }: Engine): ActionType[] {
  if (providers.length === 0) return [];
  return BOOK_ACTIONS.filter(
    (type) =>
      ![...ONLY_BOOKKEEPING, ...MOVES_MONEY].includes(type) &&
      providers.every(({ actionTypes }) => actionTypes && !actionTypes.includes(type)),
  );
}

/**
 * A shop with a provider may assume that every action is carried out, so an action that reached no provider gets a
 * warning on the case.
 */
export async function recordInOwnBooks(
  { engine, change, record }: CaseTransaction,
  action: ActionRow,
  task: Task,
): Promise<void> {
  const unhandled = engine.providers.length > 0 && !ONLY_BOOKKEEPING.includes(task.type);
  const warning = unhandled
    ? "No connected system does this, so it is only recorded here. Do it in your shop too."
    : undefined;
  await succeed(change, action, task, { provider: OWN_BOOKS, warning });
  if (!unhandled) return;
  await auditCase(change, record, "action.unhandled", { facts: { actionId: action.id, action: task.type } });
  engine.log.warn({ caseId: record.id, actionId: action.id, type: task.type }, "No provider handles this action");
}

/**
 * In a shop with no provider, an action is only an entry in the books, so it commits with the decision. The first that
 * cannot be recorded is left, with those behind it, for `runActions` to explain.
 */
export async function recordWithDecision(caseTx: CaseTransaction, actions: readonly ActionRow[]): Promise<void> {
  const { engine, record } = caseTx;
  const change = { ...caseTx.change, by: SYSTEM };
  const due = actions.filter(({ held }) => !held);
  // The cases of one message are all decided before any of them acts.
  if (due.length === 0 || engine.dispatch !== "inline" || engine.providers.length > 0 || record.answeredWith) return;
  if ((await knownProviders(change.tx)).length > 0) return;
  for (const action of due) {
    const task = await taskOf(change.tx, action);
    if (whyNotInOwnBooks(engine, task) ?? (await checkBeforeSending(change.tx, task))) return;
    await recordInOwnBooks({ ...caseTx, change }, action, task);
  }
}
