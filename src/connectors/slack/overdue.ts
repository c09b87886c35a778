import { sql } from "kysely";
import { WITH_STAFF } from "../../cases/lifecycle.ts";
import { type Engine, makeChange, SYSTEM } from "../../engine/engine.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { cursorOf } from "../deliveries/follow.ts";
import { queueDelivery, withDeliveries } from "../deliveries/rows.ts";

export const OVERDUE = "case.overdue";
const MOST_AT_A_TIME = 500;

/**
 * Queues one notice for each wait on staff that has passed the target since the channel was turned on. A wait counts
 * from the audit entry that began it, so the days that a parcel spent in the post are not held against anyone.
 */
export async function queueOverdue(engine: Engine, channel: string, targetHours: number): Promise<void> {
  const cursor = await cursorOf(engine.store.db, channel);
  if (engine.shadow || !cursor) return;
  const targetBefore = (ms: number): string => new Date(Math.max(0, ms - targetHours * 3_600_000)).toISOString();
  const began = sql<number>`(select max(seq) from audit as moves
    where moves.case_id = cases.id and moves.type = 'case.' || cases.status)`;
  const waits = await withDeliveries(engine.store.db)
    .selectFrom("cases")
    .innerJoin("audit", (join) => join.on("audit.seq", "=", began))
    .leftJoin("deliveries", (join) =>
      join.onRef("audit_seq", "=", "audit.seq").on("channel", "=", channel).on("event", "=", OVERDUE),
    )
    .select(["cases.id as case_id", "audit.seq as audit_seq"])
    .where("cases.status", "in", WITH_STAFF)
    .where("audit.at", "<=", targetBefore(engine.clock().getTime()))
    .where("audit.at", ">", targetBefore(Date.parse(cursor.startedAt)))
    .where("deliveries.seq", "is", null)
    .limit(MOST_AT_A_TIME)
    .execute();
  if (waits.length === 0) return;
  await makeChange(
    engine,
    SYSTEM,
    async (change) => {
      for (const wait of waits) await queueDelivery(change, { ...wait, channel, event: OVERDUE });
    },
    [LOCKS.deliveries(channel)],
  );
}
