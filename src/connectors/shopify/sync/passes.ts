import { isDeepStrictEqual } from "node:util";
import { addMs, type Instant } from "../../../base/time.ts";
import { now } from "../../../engine/engine.ts";
import { LOCKS } from "../../../store/lock-names.ts";
import { ORDERS_UNSEEN, readMeta, writeMeta } from "../../../store/meta.ts";
import type { Db } from "../../../store/store.ts";
import { readInstallation } from "../api/read.ts";
import type { Connection } from "../connection.ts";
import { jsonNotes } from "../notes.ts";
import { changedRecordsOf } from "../records/changed-records.ts";
import { saveChanged } from "./save.ts";
import { STREAMS, type Stream } from "./streams.ts";

/** Shopify's search index lags behind changes, so each pass overlaps the previous one by this much. */
const OVERLAP_MS = 300_000;

export interface Cursor {
  /** All that was changed before this is stored. Absent until the first pass has ended. */
  since?: Instant;
  /** The pass under way: when it began by Shopify's clock, and where its next page starts. */
  pass?: { startedAt: Instant; after?: string };
  finishedAt?: Instant;
  /** Whether the app could see orders over 60 days old. */
  seesAll?: boolean;
}

export const CURSORS = jsonNotes<Cursor>("cursor");

function gapOf(orders: Cursor | undefined): string {
  if (!orders?.since) return "the first sync with Shopify has not finished";
  return orders.seesAll ? "" : "Shopify shows Redress only the last 60 days of orders";
}

/** Records why an order missing from the store may still exist in Shopify, or that the store has every order. */
export async function noteGap({ engine: { store } }: Connection, reason?: string): Promise<void> {
  const gap = reason ?? gapOf(await CURSORS.get(store.db, "orders"));
  if (gap !== (await readMeta(store.db, ORDERS_UNSEEN)))
    await store.write((tx) => writeMeta(tx, ORDERS_UNSEEN, gap), [LOCKS.meta(ORDERS_UNSEEN)]);
}

/** Begins a pass over each stream that has none under way. */
export async function startPasses(connection: Connection): Promise<void> {
  const api = connection.open();
  const { scopes } = await readInstallation(api);
  const startedAt = api.last.at?.toISOString() ?? now(connection.engine);
  await connection.engine.store.write(
    async (tx) => {
      for (const { name } of STREAMS) {
        const seesAll = name !== "orders" || scopes.has("read_all_orders");
        const earlier = await CURSORS.get(tx, name);
        const cursor: Cursor = !earlier || (seesAll && !earlier.seesAll) ? {} : earlier;
        await CURSORS.put(tx, name, { ...cursor, seesAll, pass: cursor.pass ?? { startedAt } });
      }
    },
    [LOCKS.shopifySync],
  );
}

async function underWay(db: Db): Promise<{ stream: Stream; cursor: Cursor; startedAt: Instant } | undefined> {
  for (const stream of STREAMS) {
    const cursor = await CURSORS.get(db, stream.name);
    if (cursor?.pass) return { stream, cursor, startedAt: cursor.pass.startedAt };
  }
  return undefined;
}

/** Stores the next page of a pass. `false` means that there is none, or that another process is ahead on it. */
export async function syncPage(connection: Connection): Promise<boolean> {
  const current = await underWay(connection.engine.store.db);
  if (!current) return false;
  const { stream, cursor, startedAt } = current;
  const { found, next } = await stream.read(connection, { since: cursor.since, after: cursor.pass?.after });
  let isLeading = false;
  await saveChanged(connection, await changedRecordsOf(connection, connection.patient, found), async ({ tx, at }) => {
    isLeading = isDeepStrictEqual(await CURSORS.get(tx, stream.name), cursor);
    if (!isLeading) return;
    const since = addMs(startedAt, -OVERLAP_MS);
    const moved = next ? { pass: { startedAt, after: next } } : { since, pass: undefined, finishedAt: at };
    await CURSORS.put(tx, stream.name, { ...cursor, ...moved });
  });
  if (stream.name === "orders" && !next) await noteGap(connection);
  return isLeading;
}
