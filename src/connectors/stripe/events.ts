import type Stripe from "stripe";
import { recheckAction } from "../../cases/actions/provider-call.ts";
import { followCheckout } from "../../cases/payments/follow-checkout.ts";
import { type Engine, makeChange, SYSTEM } from "../../engine/engine.ts";
import { getAction } from "../../ledger/actions.ts";
import { recordPaymentUpdate } from "../../ledger/outside-refunds.ts";
import { actionIdOf } from "../../ledger/task.ts";
import type { Order } from "../../shop/records.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { readMeta, writeMeta } from "../../store/meta.ts";
import { recordIn } from "../../store/records.ts";
import type { Db } from "../../store/store.ts";
import { filterFor, readPayments, TASK_FIELD } from "./payments.ts";
import { STRIPE } from "./provider.ts";

const EVENT_TYPES = [
  "refund.created",
  "refund.updated",
  "refund.failed",
  "charge.dispute.created",
  "charge.dispute.updated",
  "charge.dispute.closed",
];

/** A checkout is polled anyway, so `catchUp` has no need to list these. */
const CHECKOUT_EVENTS = /^checkout\.session\./;

const READ_UP_TO = "stripe_events_read";
/** Allows for clock skew, and for Stripe listing an event a little after its timestamp. */
const OVERLAP_SECONDS = 120;

type Subject = Stripe.Refund | Stripe.Dispute;

async function ordersPaidBy(db: Db, { payment_intent, charge }: Subject): Promise<Order[]> {
  const references = [payment_intent, charge].filter((id): id is string => typeof id === "string" && !!filterFor(id));
  if (references.length === 0) return [];
  const rows = await db
    .selectFrom("orders")
    .select("data")
    .where((row) => row.or(references.map((id) => row("data", "like", `%"providerRef":"${id}"%`))))
    .execute();
  return rows.map((row) => recordIn("order", row));
}

/** An event only identifies what to fetch. Redress records Stripe's current state, not the event's payload. */
export async function followEvent(engine: Engine, stripe: Stripe, event: Stripe.Event): Promise<void> {
  if (CHECKOUT_EVENTS.test(event.type)) await followCheckout(engine, (event.data.object as Stripe.Checkout.Session).id);
  if (!EVENT_TYPES.includes(event.type)) return;
  const { db } = engine.store;
  const subject = event.data.object as Subject;
  const taskId = subject.metadata?.[TASK_FIELD];
  const action = taskId ? await getAction(db, actionIdOf(taskId)) : undefined;
  if (action) await recheckAction(engine, action.id);
  if (action?.provider === STRIPE && action.status !== "cancelled") return;

  for (const order of await ordersPaidBy(db, subject)) {
    const update = await readPayments(stripe, order);
    await makeChange(
      engine,
      SYSTEM,
      async (change) => {
        for (const each of update) await recordPaymentUpdate(change, each, STRIPE);
      },
      [LOCKS.order(order.id)],
    );
    const doneByHand = await db
      .selectFrom("actions")
      .select("id")
      .where("order_id", "=", order.id)
      .where("provider_ref", "=", subject.id)
      .executeTakeFirst();
    if (doneByHand) await recheckAction(engine, doneByHand.id);
  }
}

/** Polls for events since the last run, so that a lost or unconfigured webhook causes only a delay. */
export async function catchUp(engine: Engine, stripe: Stripe): Promise<void> {
  const startedAt = Math.floor(engine.clock().getTime() / 1000);
  const since = Number((await readMeta(engine.store.db, READ_UP_TO)) ?? startedAt);
  const events = stripe.events.list({ types: EVENT_TYPES, created: { gte: since - OVERLAP_SECONDS }, limit: 100 });
  const followed = new Set<string>();
  const failures: unknown[] = [];
  for await (const event of events) {
    const { id } = event.data.object as Subject;
    if (followed.has(id)) continue;
    followed.add(id);
    await followEvent(engine, stripe, event).catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
  await engine.store.write((tx) => writeMeta(tx, READ_UP_TO, String(startedAt)), [LOCKS.meta(READ_UP_TO)]);
}
