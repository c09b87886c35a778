import type { Instant } from "../../base/time.ts";
import { type Engine, makeChange, SYSTEM } from "../../engine/engine.ts";
import { auditHead, type Change } from "../../ledger/audit.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { readMeta, writeMeta } from "../../store/meta.ts";
import type { Db, Tx } from "../../store/store.ts";
import type { Channel } from "./channel.ts";
import { queueDelivery } from "./rows.ts";

const PAGE = 1000;

/** Shadow mode writes none of these events, so any that it finds came from a live node and must still be delivered. */
const ONLY_WHEN_LIVE = /^(message\.sent|proof\.|action\.)/;

export interface Cursor {
  /** The last audit entry that has been looked at. */
  seq: number;
  startedAt: Instant;
}

const keyOf = (channel: string): string => `delivery_cursor:${channel}`;

export async function cursorOf(db: Db, channel: string): Promise<Cursor | undefined> {
  const stored = await readMeta(db, keyOf(channel));
  return stored ? JSON.parse(stored) : undefined;
}

/** Puts a new channel at the end of the trail, so that what happened before it was turned on is never sent. */
export async function startChannel(engine: Engine, channel: string): Promise<void> {
  if (engine.shadow || (await cursorOf(engine.store.db, channel))) return;
  await makeChange(engine, SYSTEM, async ({ tx, at }) => {
    if (await cursorOf(tx, channel)) return;
    const cursor: Cursor = { seq: (await auditHead(tx)).seq, startedAt: at };
    await writeMeta(tx, keyOf(channel), JSON.stringify(cursor));
  });
}

/** If the channel is turned on again, it starts from then. */
export async function stopChannel(tx: Tx, channel: string): Promise<void> {
  await tx.deleteFrom("meta").where("key", "=", keyOf(channel)).execute();
}

async function isBehind(db: Db, channel: string): Promise<boolean> {
  const cursor = await cursorOf(db, channel);
  return cursor !== undefined && cursor.seq < (await auditHead(db)).seq;
}

async function queuePage(change: Change, channel: string, events: readonly string[]): Promise<boolean> {
  const { tx } = change;
  const cursor = await cursorOf(tx, channel);
  if (!cursor) return false;
  const entries = await tx
    .selectFrom("audit")
    .select(["seq", "type", "case_id"])
    .where("seq", ">", cursor.seq)
    .orderBy("seq")
    .limit(PAGE)
    .execute();
  for (const { seq, type, case_id } of entries)
    if (case_id && events.includes(type))
      await queueDelivery(change, { channel, event: type, audit_seq: seq, case_id });
  await writeMeta(tx, keyOf(channel), JSON.stringify({ ...cursor, seq: entries.at(-1)?.seq ?? cursor.seq }));
  return entries.length === PAGE;
}

/** Queues what has happened since the cursor. The trail is in commit order and the cursor moves in the same commit. */
export async function followTrail(engine: Engine, { name, events }: Channel): Promise<void> {
  const wanted = engine.shadow ? events.filter((event) => ONLY_WHEN_LIVE.test(event)) : events;
  let more = await isBehind(engine.store.db, name);
  while (more)
    more = await makeChange(engine, SYSTEM, (change) => queuePage(change, name, wanted), [LOCKS.deliveries(name)]);
}
