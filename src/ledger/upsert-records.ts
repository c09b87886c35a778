import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../shop/books.ts";
import { isExchanged, withExchanged } from "../shop/exchanged-lines.ts";
import { keepEdits, overlay, overlayOrder } from "../shop/merge.ts";
import type { Order, RecordKind, ShopRecord } from "../shop/records.ts";
import { touchesOfRecord } from "../store/lock-names.ts";
import { putRecords, type StoredRecord, TABLE_OF } from "../store/records.ts";
import type { Tx } from "../store/store.ts";
import { lock } from "../store/transaction.ts";
import { audit, type Change } from "./audit.ts";
import { entryOf } from "./books.ts";
import { withoutErased } from "./erased.ts";
import { linesInUse } from "./exchanged-lines.ts";

const BATCH = 400;

export const RECORDS_IMPORTED = "records.imported";

export interface ImportCounts {
  customers: number;
  orders: number;
  products: number;
  subscriptions: number;
  /** How many of them were new or different. */
  changed: number;
}

export const NO_RECORDS: Readonly<ImportCounts> = {
  customers: 0,
  orders: 0,
  products: 0,
  subscriptions: 0,
  changed: 0,
};

type AnyRecord = ShopRecord["record"];
type Stored = { data: string; baseline: string | null };

async function entriesOn(tx: Tx, orderIds: readonly string[]): Promise<(Entry & { orderId: string | null })[]> {
  if (orderIds.length === 0) return [];
  const rows = await tx.selectFrom("actions").selectAll().where("order_id", "in", orderIds).execute();
  return rows.flatMap((row) => {
    const entry = entryOf(row);
    return entry ? { ...entry, orderId: row.order_id } : [];
  });
}

/** The stored record merged with the shop's update, or `undefined` when nothing changes. */
function merge(incoming: ShopRecord, stored: Stored, entries: readonly Entry[]): StoredRecord | undefined {
  const earlier: AnyRecord = JSON.parse(stored.baseline ?? stored.data);
  const said =
    incoming.kind === "order"
      ? overlayOrder(earlier as Order, incoming.record, entries)
      : overlay(earlier, incoming.record);
  if (isDeepStrictEqual(said, earlier)) return undefined;
  const record = stored.baseline ? keepEdits(earlier, JSON.parse(stored.data), said) : said;
  return { kind: incoming.kind, record, baseline: stored.baseline && JSON.stringify(said) } as StoredRecord;
}

/** A shop's file knows nothing of the lines that exchanges have added, or lists the same units in its own way. */
async function keepingExchanged(tx: Tx, merged: StoredRecord, stored: Stored): Promise<StoredRecord> {
  if (merged.kind !== "order" || !merged.baseline || !stored.baseline) return merged;
  const order: Order = JSON.parse(stored.data);
  const exchanged = order.lines?.filter(isExchanged) ?? [];
  if (exchanged.length === 0) return merged;
  const [before, now]: Order[] = [JSON.parse(stored.baseline), JSON.parse(merged.baseline)];
  const older = new Set(before?.lines?.map(({ id }) => id));
  const matching = { shopLines: now?.lines ?? [], older, inUse: await linesInUse(tx, order) };
  return { ...merged, record: withExchanged(merged.record, exchanged, matching) };
}

async function upsertBatch(tx: Tx, kind: RecordKind, records: readonly ShopRecord[]): Promise<number> {
  const batch = await withoutErased(tx, records);
  if (batch.length === 0) return 0;
  // Callers lock their records beforehand, but an erased customer is stored under another id.
  await lock(tx, batch.flatMap(touchesOfRecord));
  const rows = await tx
    .selectFrom(TABLE_OF[kind])
    .select(["id", "data", "baseline"])
    .where(
      "id",
      "in",
      batch.map(({ record }) => record.id),
    )
    .execute();
  const stored = new Map<string, Stored>(rows.map((row) => [row.id, row]));
  const entries = kind === "order" ? await entriesOn(tx, [...stored.keys()]) : [];
  const changed = new Map<string, StoredRecord>();
  for (const incoming of batch) {
    const { id } = incoming.record;
    const earlier = changed.get(id);
    const known = earlier ? { data: JSON.stringify(earlier.record), baseline: earlier.baseline } : stored.get(id);
    const merged = known
      ? merge(
          incoming,
          known,
          entries.filter(({ orderId }) => orderId === id),
        )
      : { ...incoming, baseline: null };
    if (merged) changed.set(id, known ? await keepingExchanged(tx, merged, known) : merged);
  }
  await putRecords(tx, kind, [...changed.values()]);
  return changed.size;
}

/**
 * Adds the shop's records, or brings them up to date. It never undoes, or counts twice, what Redress did.
 * `part` numbers the batches of a large import.
 */
export async function upsertRecords(
  change: Change,
  records: Iterable<ShopRecord>,
  source: string,
  part?: number,
): Promise<ImportCounts> {
  const counts: ImportCounts = { ...NO_RECORDS };
  const batches = new Map<RecordKind, ShopRecord[]>();
  for (const record of records) {
    counts[TABLE_OF[record.kind]] += 1;
    const batch = batches.get(record.kind) ?? [];
    batches.set(record.kind, batch);
    if (batch.push(record) >= BATCH) counts.changed += await upsertBatch(change.tx, record.kind, batch.splice(0));
  }
  for (const [kind, batch] of batches) counts.changed += await upsertBatch(change.tx, kind, batch);
  if (counts.changed > 0)
    await audit(change, { type: RECORDS_IMPORTED, facts: { ...counts, ...(part && { part }) }, details: { source } });
  return counts;
}
