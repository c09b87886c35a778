import type { Instant } from "../../../base/time.ts";
import { now } from "../../../engine/engine.ts";
import { getAction, isOpen } from "../../../ledger/actions.ts";
import type { Answer } from "../../../ledger/provider.ts";
import { actionIdOf } from "../../../ledger/task.ts";
import { LOCKS } from "../../../store/lock-names.ts";
import type { Db, Store } from "../../../store/store.ts";
import { inDoubt, notNow, ShopifyError } from "../api/errors.ts";
import { type Mutation, mutate } from "../api/mutations.ts";
import type { ShopifyOrder } from "../api/shapes.ts";
import { jsonNotes } from "../notes.ts";
import { type Handler, lookForOrder, type TaskContext } from "./task-context.ts";

/** How long a request whose reply was lost may still be at work in Shopify. */
const SETTLING_MS = 120_000;
const MOST_NOTES = 10_000;
const FORGOTTEN_AT_ONCE = 50;

/** A mutation that Shopify may have run. */
export interface SentRequest {
  at: Instant;
  /** For store credit, which cannot carry a note: the customer, and the matching credits already on their account. */
  credit?: { customerId: string; before: string[] };
}

const SENDINGS = jsonNotes<SentRequest>("sent");

export function sentRequestOf({ connection, task }: TaskContext): Promise<SentRequest | undefined> {
  return SENDINGS.get(connection.engine.store.db, actionIdOf(task.id));
}

async function isAccountBusy(db: Db, customerId: string, actionId: string): Promise<boolean> {
  for (const [id, { credit }] of await SENDINGS.list(db, MOST_NOTES)) {
    const other = id !== actionId && credit?.customerId === customerId ? await getAction(db, id) : undefined;
    if (other && isOpen(other)) return true;
  }
  return false;
}

/** Records that a mutation may have run, and then runs it. The record is removed if it certainly did not run. */
export async function send<Result>(
  { connection: { engine }, api, task }: TaskContext,
  mutation: Mutation<Result>,
  variables: Record<string, unknown>,
  credit?: SentRequest["credit"],
): Promise<Result> {
  const actionId = actionIdOf(task.id);
  const touches = [LOCKS.shopifyRequest(actionId), ...(credit ? [LOCKS.shopifyCredit(credit.customerId)] : [])];
  const earlier = await engine.store.write(async (tx) => {
    // Two unconfirmed credits of the same amount on one account could not be told apart.
    if (credit && (await isAccountBusy(tx, credit.customerId, actionId)))
      throw notNow("Other store credit for this customer is still on its way.");
    const sentRequest = await SENDINGS.get(tx, actionId);
    await SENDINGS.put(tx, actionId, { at: now(engine), credit: sentRequest?.credit ?? credit });
    return sentRequest;
  }, touches);
  try {
    return await mutate(api, mutation, variables);
  } catch (error) {
    if (error instanceof ShopifyError && error.answer.status !== "unknown")
      await engine.store.write(
        (tx) => (earlier ? SENDINGS.put(tx, actionId, earlier) : SENDINGS.remove(tx, actionId)),
        touches,
      );
    throw error;
  }
}

/** The answer when a mutation with no idempotency key cannot be found. It may still be in progress at Shopify. */
export async function noTraceYet(context: TaskContext): Promise<Answer | undefined> {
  const sentRequest = await sentRequestOf(context);
  const isRecent =
    sentRequest && context.connection.engine.clock().getTime() - Date.parse(sentRequest.at) < SETTLING_MS;
  return isRecent
    ? { status: "unknown", reason: "Shopify's reply was lost, and it may still be at work on it." }
    : undefined;
}

/** Looks for a task's result on its order. An order that can no longer be read does not prove that nothing was done. */
export function findOnOrder(
  find: (order: ShopifyOrder, context: TaskContext) => Promise<Answer | undefined> | Answer | undefined,
): Handler["find"] {
  return async (context) => {
    const order = await lookForOrder(context);
    if (order) return find(order, context);
    if (!(await sentRequestOf(context))) return undefined;
    throw inDoubt("Shopify no longer shows the order to Redress. Look there to see whether this was done.");
  };
}

export async function forgetFinishedRequests(store: Store): Promise<void> {
  const left = (await SENDINGS.list(store.db, MOST_NOTES)).map(([id]) => id);
  while (left.length > 0) {
    const ids = left.splice(0, FORGOTTEN_AT_ONCE);
    await store.write(async (tx) => {
      for (const id of ids) {
        const action = await getAction(tx, id);
        if (!action || !isOpen(action)) await SENDINGS.remove(tx, id);
      }
    }, ids.map(LOCKS.shopifyRequest));
  }
}
