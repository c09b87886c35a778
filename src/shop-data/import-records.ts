import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { StoreError } from "../base/errors.ts";
import { unique } from "../base/lists.ts";
import { createPacer } from "../base/pace.ts";
import { type Engine, makeChange } from "../engine/engine.ts";
import { auditHead, type Change } from "../ledger/audit.ts";
import { type ImportCounts, NO_RECORDS, upsertRecords } from "../ledger/upsert-records.ts";
import type { ShopRecord } from "../shop/records.ts";
import { LOCKS, touchesOfRecord } from "../store/lock-names.ts";
import { lock, untilNotOvertaken } from "../store/transaction.ts";
import { saveUnfinishedImports, type UnfinishedImport, unfinishedImports } from "../store/unfinished-imports.ts";
import { markedAsReading } from "./mark-reading.ts";
import { BATCH_WEIGHT, RecordBatches, weightOf } from "./record-batches.ts";

/** Longer than the interval at which another process tries for SQLite's lock. */
const SHORTEST_PAUSE_MS = 5;
const LONGEST_PAUSE_MS = 100;
const PAUSE_SHARE = 0.25;
const LONGEST_BUSY_PAUSE_MS = 1000;
/** PostgreSQL's `max_locks_per_transaction`, unless it is raised. Writes that hold more take turns. */
const MOST_LOCKS_OUT_OF_TURN = 64;

type Records = Iterable<ShopRecord> | AsyncIterable<ShopRecord>;

interface Origin {
  by: string;
  source: string;
}

/** An import that ends also stands for an earlier one from the same source, if that has not moved since `atStart`. */
async function noteProgress(
  { tx, at }: Change,
  progress: Omit<UnfinishedImport, "at">,
  atStart: readonly UnfinishedImport[],
): Promise<void> {
  const others = (await unfinishedImports(tx)).filter(({ digest }) => digest !== progress.digest);
  if (progress.stored < progress.records) return saveUnfinishedImports(tx, [...others, { ...progress, at }]);
  const isReplaced = (other: UnfinishedImport): boolean =>
    other.source === progress.source && atStart.some((earlier) => isDeepStrictEqual(earlier, other));
  return saveUnfinishedImports(
    tx,
    others.filter((other) => !isReplaced(other)),
  );
}

/** On PostgreSQL, only work on a batch's own records waits for it. A batch that waits for another import holds none. */
function writeBatch(
  engine: Engine,
  by: string,
  batch: readonly ShopRecord[],
  work: (change: Change) => Promise<ImportCounts>,
  { isPart }: { isPart: boolean },
): Promise<ImportCounts> {
  const touches = unique(batch.flatMap(touchesOfRecord));
  const first = isPart || touches.length > MOST_LOCKS_OUT_OF_TURN ? [LOCKS.imports] : touches;
  const locked = (change: Change): Promise<ImportCounts> => lock(change.tx, touches).then(() => work(change));
  return untilNotOvertaken(() => makeChange(engine, by, locked, first));
}

/** A batch that had to wait for its turn took longer, so the import gives way more the busier the shop is. */
function pauseAfter(batchMs: number, isShopBusy: boolean): number {
  const ms = isShopBusy ? Math.min(batchMs, LONGEST_BUSY_PAUSE_MS) : Math.min(batchMs * PAUSE_SHARE, LONGEST_PAUSE_MS);
  return Math.max(SHORTEST_PAUSE_MS, ms);
}

function cutShort(error: unknown, stored: number, records: number): unknown {
  if (stored === 0 || !(error instanceof StoreError)) return error;
  return new StoreError(
    `The import stopped after ${stored} of ${records} records. Run it again to finish it. ${error.message}`,
  );
}

async function storeInBatches(engine: Engine, read: RecordBatches, { by, source }: Origin): Promise<ImportCounts> {
  const { digest, size: records } = read;
  const atStart = await unfinishedImports(engine.store.db);
  const totals = { ...NO_RECORDS };
  let stored = 0;
  let part = 0;
  let entries = (await auditHead(engine.store.db)).seq;
  const stopped = (error: unknown): Promise<never> => Promise.reject(cutShort(error, stored, records));
  for (const batch of read.batches()) {
    part += 1;
    const started = performance.now();
    const counts = await writeBatch(
      engine,
      by,
      batch,
      async (change) => {
        await noteProgress(change, { digest, source, records, stored: stored + batch.length }, atStart);
        return upsertRecords(change, batch, source, part);
      },
      { isPart: true },
    ).catch(stopped);
    stored += batch.length;
    for (const name of Object.keys(totals) as (keyof ImportCounts)[]) totals[name] += counts[name];
    if (stored === records) break;
    const withOwn = entries + Number(counts.changed > 0);
    entries = (await auditHead(engine.store.db).catch(stopped)).seq;
    await sleep(pauseAfter(performance.now() - started, entries > withOwn));
  }
  return totals;
}

async function readAndStore(engine: Engine, records: Records, origin: Origin): Promise<ImportCounts> {
  const pace = createPacer();
  const held: ShopRecord[] = [];
  let weight = 0;
  let many: RecordBatches | undefined;
  try {
    for await (const record of records) {
      held.push(record);
      weight += weightOf(record);
      if (weight <= BATCH_WEIGHT) continue;
      many ??= new RecordBatches();
      for (const each of held.splice(0)) many.add(each);
      await pace();
    }
    if (many) return await storeInBatches(engine, many, origin);
    const store = (change: Change): Promise<ImportCounts> => upsertRecords(change, held, origin.source);
    return await writeBatch(engine, origin.by, held, store, { isPart: false });
  } finally {
    many?.close();
  }
}

/**
 * Adds or updates the shop's records. All are read before any is written, so if reading fails, nothing is kept. A few
 * are stored in one transaction, and many in short batches: if those are cut short, importing again completes them.
 */
export function importRecords(engine: Engine, records: Records, origin: Origin): Promise<ImportCounts> {
  const work = (): Promise<ImportCounts> => readAndStore(engine, records, origin);
  // Records that are streamed come from a file, which can take a minute to read.
  return Symbol.asyncIterator in records ? markedAsReading(engine, work) : work();
}
