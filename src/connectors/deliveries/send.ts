import { messageOf } from "../../base/errors.ts";
import { isRefusal } from "../../base/refusal.ts";
import { addMs } from "../../base/time.ts";
import { loadCase } from "../../cases/storage/case-rows.ts";
import { type Engine, makeChange, now, SYSTEM } from "../../engine/engine.ts";
import { audit, type Change } from "../../ledger/audit.ts";
import { readAudit } from "../../ledger/audit-trail.ts";
import { LOCKS } from "../../store/lock-names.ts";
import type { Db } from "../../store/store.ts";
import type { Channel, Outcome } from "./channel.ts";
import { type DeliveryRow, queueDelivery, withDeliveries } from "./rows.ts";

const HOUR_MS = 3_600_000;
/** The wait after each failed try: about three days in all. */
const WAITS_MS = [5000, 60_000, 300_000, ...[0.5, 2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR_MS)];
export const MOST_TRIES = WAITS_MS.length + 1;
const LEASE_MS = 300_000;
/** Shutdown waits for the current run, so a long queue is sent over several short runs. */
const LONGEST_RUN_MS = 20_000;
const LONGEST_REASON = 500;
/** An event of its own, so that a copy that is late does not show as a letter that is. */
const LETTER_COPY = "message.copy";

/** A case's notices go in order: "we have refunded you" never overtakes "please send it back". */
function findDue(db: Db, { name, atOnce }: Channel, at: string): Promise<DeliveryRow[]> {
  return withDeliveries(db)
    .selectFrom("deliveries")
    .selectAll()
    .where("channel", "=", name)
    .where("due_at", "<=", at)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("deliveries as earlier")
            .select("earlier.seq")
            .whereRef("earlier.case_id", "=", "deliveries.case_id")
            .whereRef("earlier.seq", "<", "deliveries.seq")
            .where("earlier.channel", "=", name)
            .where("earlier.status", "=", "pending"),
        ),
      ),
    )
    .orderBy("due_at")
    .limit(atOnce)
    .execute();
}

async function lease({ tx, at }: Change, channel: Channel): Promise<DeliveryRow[]> {
  const leased = (await findDue(tx, channel, at)).map((row) => ({ ...row, attempts: row.attempts + 1 }));
  const due_at = addMs(at, LEASE_MS);
  for (const { seq, attempts } of leased)
    await withDeliveries(tx).updateTable("deliveries").set({ attempts, due_at }).where("seq", "=", seq).execute();
  return leased;
}

async function attempt(engine: Engine, channel: Channel, { event, audit_seq, case_id }: DeliveryRow): Promise<Outcome> {
  const { db } = engine.store;
  const [entry] = await readAudit(db, { after: audit_seq - 1, limit: 1 });
  const record = await loadCase(db, case_id);
  if (!entry || isRefusal(record)) return { status: "failed", reason: "Its case or audit entry is missing." };
  const isLetter = event === "message.sent" || event === LETTER_COPY;
  if ("erasedAt" in record && isLetter) return { status: "skipped", reason: "The letter was erased." };
  const letters = db.selectFrom("messages").select(["seq as id", "kind", "text"]);
  const message = isLetter
    ? await letters.where("seq", "=", Number(entry.facts.messageId)).executeTakeFirstOrThrow()
    : undefined;
  return channel.send({ event, entry, record, message }, engine);
}

function fieldsAfter(
  outcome: Outcome,
  attempts: number,
  at: string,
): Pick<DeliveryRow, "status" | "due_at" | "problem"> {
  if (outcome.status === "sent") return { status: "sent", due_at: null, problem: null };
  const problem = outcome.reason.replaceAll("\0", "").slice(0, LONGEST_REASON);
  if (outcome.status !== "later") return { status: outcome.status, due_at: null, problem };
  const waitMs = WAITS_MS[attempts - 1];
  if (waitMs === undefined) return { status: "failed", due_at: null, problem };
  const askedMs = Math.min(outcome.retryAfterMs ?? 0, 24 * HOUR_MS);
  return { status: "pending", due_at: addMs(at, Math.max(waitMs, askedMs)), problem };
}

async function settle(change: Change, { copiedTo }: Channel, row: DeliveryRow, outcome: Outcome): Promise<void> {
  const { seq, channel, event, attempts, audit_seq, case_id } = row;
  if (copiedTo && outcome.status === "sent")
    await queueDelivery(change, { channel: copiedTo, event: LETTER_COPY, audit_seq, case_id });
  const fields = fieldsAfter(outcome, attempts, change.at);
  const update = withDeliveries(change.tx).updateTable("deliveries").set(fields).where("seq", "=", seq);
  // A success is recorded whichever node saw it. Any other outcome is stale once the node has lost its lease.
  const current =
    outcome.status === "sent" ? update : update.where("attempts", "=", attempts).where("status", "=", "pending");
  const { numUpdatedRows } = await current.executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n || fields.status !== "failed") return;
  await audit(change, {
    type: "delivery.failed",
    caseId: row.case_id,
    facts: { channel, event, attempts },
    details: { reason: fields.problem },
  });
}

async function deliver(engine: Engine, channel: Channel, row: DeliveryRow): Promise<Outcome> {
  const outcome = await attempt(engine, channel, row).catch(
    (error: unknown): Outcome => ({ status: "later", reason: messageOf(error) }),
  );
  await makeChange(engine, SYSTEM, (change) => settle(change, channel, row, outcome), [LOCKS.deliveries(channel.name)]);
  // The reason is left out, because a mail server's reply can quote the customer's address.
  const fields = { caseId: row.case_id, channel: channel.name, event: row.event, outcome: outcome.status };
  if (outcome.status === "later" || outcome.status === "failed") engine.log.warn(fields, "A delivery did not go");
  else engine.log.info(fields, "Delivery done");
  return outcome;
}

/**
 * Sends due deliveries at least once. If a node dies between sending and recording, the delivery is repeated with the
 * same id.
 */
export async function sendDue(engine: Engine, channel: Channel): Promise<void> {
  if (engine.shadow) return;
  const until = performance.now() + LONGEST_RUN_MS;
  while (performance.now() < until && (await findDue(engine.store.db, channel, now(engine))).length > 0) {
    const leased = await makeChange(engine, SYSTEM, (change) => lease(change, channel), [
      LOCKS.deliveries(channel.name),
    ]);
    const outcomes = await Promise.all(leased.map((row) => deliver(engine, channel, row)));
    // The receiver seems to be down or busy, and sending the rest of the queue would only use up their retries.
    if (outcomes.every(({ status }) => status === "later")) return;
  }
}
