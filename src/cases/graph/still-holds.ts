import { canonicalJson } from "../../base/digest.ts";
import { unique } from "../../base/lists.ts";
import { localDate } from "../../base/time.ts";
import { conclude } from "../../decide/conclusion.ts";
import { type CaseState, outputOf } from "../../decide/state.ts";
import { payoutOf } from "../../decide/steps/authority/authority.ts";
import { auditHead, hasUnchainedEntries } from "../../ledger/audit.ts";
import { lockStock } from "../../ledger/lock-stock.ts";
import { RECORDS_IMPORTED } from "../../ledger/upsert-records.ts";
import type { Minor } from "../../money/amount.ts";
import { linesOf } from "../../shop/pricing.ts";
import { askerKeys } from "../../store/find-records.ts";
import { prepared } from "../../store/prepared.ts";
import { getRecord } from "../../store/records.ts";
import type { Tx } from "../../store/store.ts";
import { callAtCommit, lock } from "../../store/transaction.ts";
import { askerOf } from "../record.ts";
import type { CaseTransaction } from "../storage/case-rows.ts";
import { touchesOfDecision, variantsSentBy } from "../storage/touches.ts";
import { orderCounts, paidAutomaticallyOn } from "./customer-history.ts";
import { shopTools } from "./shop-tools.ts";

/** True means that something was not locked yet, and so may have changed since the decision read it. */
export async function lockWhatWasRead(tx: Tx, state: CaseState): Promise<boolean> {
  const parties = await lock(tx, touchesOfDecision(state));
  return (await lockStock(tx, variantsSentBy(state))) || parties;
}

/** What the daily cap leaves for other cases beside this one's payout, if the cap bears on it. */
function capShareOf({
  change,
  record,
  policy,
}: CaseTransaction): { day: string; currency: string; left: Minor } | undefined {
  const { offer } = conclude(record.state);
  const { dailyCap, timeZone } = policy.settings;
  const cap = offer && dailyCap?.[offer.currency];
  if (!offer || cap === undefined || payoutOf(offer) === 0) return undefined;
  return { day: localDate(change.at, timeZone), currency: offer.currency, left: cap - payoutOf(offer) };
}

/** Every payout of the day counts towards the cap, so it is not locked. It is checked once more as the payout commits. */
export function keepDailyCap(caseTx: CaseTransaction): void {
  const share = capShareOf(caseTx);
  if (share)
    callAtCommit(caseTx.change.tx, "keep_daily_cap", [share.day, share.currency, caseTx.record.id, share.left]);
}

/** Two kinds are enough to tell whether all are imports. An entry that has no case can concern anybody. */
const kindsConcerning = prepared((db, since: { seq: number; orderId: string; asker: string; alias: string }) =>
  db
    .selectFrom("audit")
    .leftJoin("cases", "cases.id", "audit.case_id")
    .select("audit.type")
    .distinct()
    .where("audit.seq", ">", since.seq)
    .where((row) =>
      row.or([
        row("cases.id", "is", null),
        row("order_id", "=", since.orderId),
        row("asker", "in", [since.asker, since.alias]),
      ]),
    )
    .limit(2),
);

/** Facts that were stored, or went through the graph, have lost their undefined fields. */
const isSame = (a: unknown, b: unknown): boolean => canonicalJson(a) === canonicalJson(b);

/** Whether the shop's records still say what the decision read in them. Its order and customer are locked by now. */
async function recordsAreAsRead({ change: { tx, at }, record, policy }: CaseTransaction): Promise<boolean> {
  const facts = record.state.lookup?.facts;
  // Subscriptions and wanted goods are found by a search, which a new record could answer differently.
  if (!facts?.order || facts.wanted || facts.subscriptions.length > 0) return false;
  const { asker, customer, order, products, history } = facts;
  const shop = shopTools(tx, { at, settings: policy.settings });
  return (
    isSame(await getRecord(tx, "order", order.id), order) &&
    isSame(await shop.lookupCustomer(asker), customer) &&
    isSame(await shop.getProducts(unique(linesOf(order).flatMap((line) => line.variantId ?? []))), products) &&
    isSame(await orderCounts(tx, asker), { orders: history.orders, returnedOrders: history.returnedOrders })
  );
}

/** Whether the case's decision, made when the audit trail ended at `seenUpTo`, read nothing that has changed since. */
export async function stillHolds(caseTx: CaseTransaction, seenUpTo: number | undefined): Promise<boolean> {
  const { tx } = caseTx.change;
  const { state } = caseTx.record;
  await lockWhatWasRead(tx, state);
  if (seenUpTo === undefined || hasUnchainedEntries(tx)) return false;
  if ((await auditHead(tx)).seq === seenUpTo) return true;
  // Any customer's case can take the stock, or the new address.
  if (variantsSentBy(state).length > 0 || outputOf(state, "understand").understanding.changes.email) return false;
  const [asker = "", alias = asker] = askerKeys(askerOf(state));
  const orderId = state.lookup?.facts.order?.id ?? "";
  const kinds = await kindsConcerning(tx, { seq: seenUpTo, orderId, asker, alias });
  if (kinds.some(({ type }) => type !== RECORDS_IMPORTED)) return false;
  if (kinds.length > 0 && !(await recordsAreAsRead(caseTx))) return false;
  const share = capShareOf(caseTx);
  return !share || (await paidAutomaticallyOn(tx, share.day, share.currency)) <= share.left;
}
