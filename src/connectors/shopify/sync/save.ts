import { recheckAction } from "../../../cases/actions/provider-call.ts";
import { makeChange, SYSTEM } from "../../../engine/engine.ts";
import { getAction } from "../../../ledger/actions.ts";
import type { Change } from "../../../ledger/audit.ts";
import { upsertRecords } from "../../../ledger/upsert-records.ts";
import { LOCKS } from "../../../store/lock-names.ts";
import type { Db } from "../../../store/store.ts";
import { untilNotOvertaken } from "../../../store/transaction.ts";
import type { ShopifyOrder } from "../api/shapes.ts";
import type { Connection } from "../connection.ts";
import { numberOf, SHOPIFY } from "../ids.ts";
import { type ChangedRecords, lockChanged, recordsOf } from "../records/changed-records.ts";
import { paysADifference } from "../records/differences.ts";
import { orderIdOf } from "../records/order.ts";
import { markedAction } from "../records/own-actions.ts";
import { outcomeOf } from "../tasks/refund.ts";

export function warnOfLoss({ engine }: Connection, problem: string): void {
  engine.log.warn({ problem }, "A Shopify record was left out");
}

/** The refunds of a price difference are entered on the order that it was owed for. */
async function orderIdInLedger(db: Db, order: ShopifyOrder): Promise<string | null | undefined> {
  if (!paysADifference(order)) return orderIdOf(db, order, new Map());
  const [actionId] = order.refunds.flatMap(({ note }) => markedAction(note) ?? []);
  return actionId && (await getAction(db, actionId))?.order_id;
}

/** Asks again about each of Redress's refunds and cancellations that Shopify now shows in another state. */
async function recheckActions({ engine }: Connection, order: ShopifyOrder): Promise<void> {
  const { db } = engine.store;
  const orderId = order.refunds.length > 0 && (await orderIdInLedger(db, order));
  const actions = orderId ? await db.selectFrom("actions").selectAll().where("order_id", "=", orderId).execute() : [];
  for (const action of actions.filter(({ status }) => status !== "cancelled")) {
    const refund = order.refunds.find((each) => numberOf(each) === action.provider_ref);
    const status = refund && outcomeOf(order, refund, action.amount ?? 0).status;
    if (status !== action.status && (status === "succeeded" || status === "failed"))
      await recheckAction(engine, action.id);
  }
  const cancellation = markedAction(order.cancellation?.staffNote);
  if (cancellation && (await getAction(db, cancellation))?.status === "pending")
    await recheckAction(engine, cancellation);
}

/**
 * Stores the changed records, and runs `bookmark` in the same transaction. Actions are rechecked first, so that after a
 * crash in between the same changes are fetched again and no failed refund is missed.
 */
export async function saveChanged(
  connection: Connection,
  changed: ChangedRecords,
  bookmark: (change: Change) => Promise<void>,
): Promise<void> {
  for (const order of changed.orders) await recheckActions(connection, order);
  await untilNotOvertaken(() =>
    makeChange(
      connection.engine,
      SYSTEM,
      async (change) => {
        await lockChanged(change.tx, changed);
        await upsertRecords(
          change,
          await recordsOf(connection, change.tx, changed, (problem) => warnOfLoss(connection, problem)),
          SHOPIFY,
        );
        await bookmark(change);
      },
      [LOCKS.shopifySync],
    ),
  );
}
