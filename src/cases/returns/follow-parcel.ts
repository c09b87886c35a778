import { isDeepStrictEqual } from "node:util";
import { messageOf, StoreError } from "../../base/errors.ts";
import { uniqueBy } from "../../base/lists.ts";
import { isRefusal } from "../../base/refusal.ts";
import { addDays, addMs, type Instant } from "../../base/time.ts";
import type { Parcel } from "../../engine/carrier.ts";
import { type Engine, now, SYSTEM } from "../../engine/engine.ts";
import { runInline } from "../actions/dispatch.ts";
import { saveLabelChange } from "../actions/record-label.ts";
import { allows } from "../lifecycle.ts";
import { type CaseRecord, liveLabelOf } from "../record.ts";
import { auditCase, type CaseTransaction, changeCase, loadCase, saveCase } from "../storage/case-rows.ts";
import { raiseParcelProblem } from "./parcel-problem.ts";
import { firstScan } from "./track-return.ts";

const HOUR_MS = 3_600_000;
const CHECK_EVERY_MS = 2 * HOUR_MS;
const RETRY_AFTER_MS = HOUR_MS / 6;
/** For a return that is paid already, and so has no deadline to end the checks. */
const MOST_DAYS_FOLLOWED = 90;
const MOST_EVENTS = 100;
const CHECKS_A_RUN = 40;

/** Two answers can be stored in the other order than they were given, so what is known is never taken back. */
function merged(known: Parcel | undefined, reported: Parcel): Parcel {
  const all = uniqueBy([...(known?.events ?? []), ...reported.events], (event) => JSON.stringify(event));
  const events = all.toSorted((a, b) => a.at.localeCompare(b.at)).slice(-MOST_EVENTS);
  const latest = ({ events: each }: Parcel): string =>
    each
      .map(({ at }) => at)
      .toSorted()
      .at(-1) ?? "";
  const isBehind = known && (reported.status === "pre_transit" || latest(reported) < latest(known));
  return { status: isBehind ? known.status : reported.status, events };
}

function nextCheck({ return: goods, resolution }: CaseRecord, boughtAt: Instant, at: Instant): Instant | null {
  const isOver = !goods || goods.received.length > 0 || (goods.expected.length === 0 && resolution !== undefined);
  if (isOver || (!goods.held && addDays(boughtAt, MOST_DAYS_FOLLOWED) < at)) return null;
  const next = addMs(at, CHECK_EVERY_MS);
  return goods.expiresAt && goods.expiresAt > at && goods.expiresAt < next ? goods.expiresAt : next;
}

async function recordParcel(caseTx: CaseTransaction, reported: Parcel, askedAt: Instant): Promise<CaseRecord> {
  const { change, record } = caseTx;
  const { postage, return: goods } = record;
  const label = liveLabelOf(record);
  if (!postage || !goods || !label) return record;
  const known = postage.parcel;
  const { status } = reported;
  // A status that comes with no history is dated by when it was first seen.
  const isUndated =
    reported.events.length === 0 && status !== (known?.status ?? "pre_transit") && status !== "pre_transit";
  const parcel = merged(
    known,
    isUndated ? { status, events: [{ at: askedAt, status, description: "", place: null }] } : reported,
  );
  const problemBefore = postage.problem;
  Object.assign(postage, { parcel, checkedAt: askedAt });
  if (problemBefore?.cause === "untracked") postage.problem = undefined;
  if (parcel.status !== (known?.status ?? "pre_transit"))
    await auditCase(change, record, "parcel.moved", { facts: { rma: goods.rma, status: parcel.status } });
  // A label that the carrier has cancelled also counts as failed, and was never scanned.
  const isScanned = [parcel, ...parcel.events].some(
    (each) => each.status === "in_transit" || each.status === "delivered",
  );
  if (isScanned && !goods.scannedAt && allows(record, "scan")) await firstScan(caseTx, goods);
  await raiseParcelProblem(caseTx);
  if (isDeepStrictEqual(postage.problem, problemBefore) && isDeepStrictEqual(parcel, known))
    await saveCase({ ...change, at: record.updatedAt }, record);
  else await saveLabelChange(caseTx);
  const row = change.tx.selectFrom("return_labels").select("bought_at").where("id", "=", label.id);
  const check_at = nextCheck(record, (await row.executeTakeFirstOrThrow()).bought_at, change.at);
  await change.tx.updateTable("return_labels").set({ check_at }).where("id", "=", label.id).execute();
  return record;
}

/**
 * Asks the carrier where a return's parcel is. A webhook only says when to ask, which makes repeated and reordered
 * events harmless. Throws if the carrier cannot be reached.
 */
export async function followParcel(engine: Engine, record: CaseRecord): Promise<void> {
  const label = liveLabelOf(record);
  const carrier = engine.carriers.find(({ name }) => name === label?.provider);
  if (!label || !carrier || engine.shadow) return;
  const askedAt = now(engine);
  const parcel = await carrier.track(label);
  const changed = await changeCase(engine, record.id, SYSTEM, (caseTx) => recordParcel(caseTx, parcel, askedAt));
  if (!isRefusal(changed)) await runInline(engine, changed);
}

/** Polls the parcels that are due, or just that of one case, so that a lost webhook causes only a delay. */
export async function followDueParcels(engine: Engine, caseId?: string): Promise<void> {
  if (engine.carriers.length === 0 || engine.shadow) return;
  const { db } = engine.store;
  const due = db.selectFrom("return_labels").select(["id", "case_id"]).where("check_at", "<=", now(engine));
  const rows = await (caseId ? due.where("case_id", "=", caseId) : due)
    .orderBy("check_at")
    .limit(CHECKS_A_RUN)
    .execute();
  for (const { id, case_id } of rows) {
    const at = now(engine);
    // Moving the time first claims the check for this process, and is when it is tried again if it fails.
    const claimed = await engine.store.write(
      (tx) =>
        tx
          .updateTable("return_labels")
          .set({ check_at: addMs(at, RETRY_AFTER_MS) })
          .where("id", "=", id)
          .where("check_at", "<=", at)
          .returning("id")
          .executeTakeFirst(),
      [],
    );
    const record = claimed && (await loadCase(db, case_id));
    if (!record || isRefusal(record)) continue;
    // Erasure takes the label out of its case, and leaves only its cost.
    if (liveLabelOf(record)?.id !== id) {
      await engine.store.write(
        (tx) => tx.updateTable("return_labels").set({ check_at: null }).where("id", "=", id).execute(),
        [],
      );
      continue;
    }
    await followParcel(engine, record).catch((error: unknown) => {
      if (error instanceof StoreError) throw error;
      engine.log.warn({ caseId: case_id, cause: messageOf(error) }, "A parcel could not be tracked");
    });
  }
}
