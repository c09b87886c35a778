import { type SelectQueryBuilder, sql } from "kysely";
import { sumOf } from "../../base/lists.ts";
import { addDays, type Instant, localDate } from "../../base/time.ts";
import type { Allowances, Asker, CappedSums, History } from "../../decide/facts/facts.ts";
import { remedyNamed } from "../../decide/remedies/choose.ts";
import { dataOf } from "../../ledger/actions.ts";
import { arePayoutsPaused } from "../../ledger/payout-switch.ts";
import { goodwillKey } from "../../ledger/reserve.ts";
import type { Minor } from "../../money/amount.ts";
import { capsOf, type Settings } from "../../policy/settings.ts";
import { emailKey } from "../../shop/references.ts";
import { ACTING_INTENTS } from "../../shop/vocabulary.ts";
import { askerKey, askerKeys } from "../../store/find-records.ts";
import { prepared } from "../../store/prepared.ts";
import type { Tables } from "../../store/schema.ts";
import type { Db } from "../../store/store.ts";
import type { Summary } from "../storage/case-rows.ts";

const RECENT_DAYS = 30;
const MOST_CASES_COUNTED = 100;
const MOST_EARLIER_CASES = 20;

/** The time, policy and case for which the shop's data is read. */
export interface HistoryScope {
  at: Instant;
  settings: Settings;
  /** The current case's sequence number. Only earlier cases count as its history. */
  seq?: number;
  /** A case whose reservation is about to be released. */
  releasing?: string;
}

const total = (column: string): ReturnType<typeof sql<number>> => sql<number>`coalesce(sum(${sql.ref(column)}), 0)`;

function orderTotalsBy(
  column: "customer_id" | "email_key",
): (db: Db, by: { key: string }) => Promise<{ orders: number; returned: number }[]> {
  return prepared((db, { key }) =>
    db
      .selectFrom("orders")
      .select([sql<number>`count(*)`.as("orders"), total("returned").as("returned")])
      .where(column, "=", key),
  );
}
const [totalsOfCustomer, totalsOfGuest] = [orderTotalsBy("customer_id"), orderTotalsBy("email_key")];

const countReturnedHere = prepared((db, { asker }: { asker: string | null }) =>
  db
    .selectFrom("claims")
    .innerJoin("orders", "orders.id", "claims.order_id")
    .select(sql<number>`count(distinct order_id)`.as("here"))
    .where("asker", "=", asker)
    .where("use", "=", sql.lit("return" as const))
    .where("returned", "=", 0),
);

export async function orderCounts(db: Db, asker: Asker): Promise<Pick<History, "orders" | "returnedOrders">> {
  const { customerId, email = "" } = asker;
  const [totals] = await (customerId
    ? totalsOfCustomer(db, { key: customerId })
    : totalsOfGuest(db, { key: emailKey(email) }));
  const [claimed] = await countReturnedHere(db, { asker: askerKey(asker) });
  return { orders: totals?.orders ?? 0, returnedOrders: (totals?.returned ?? 0) + (claimed?.here ?? 0) };
}

const casesBefore = (db: Db, seq: number): SelectQueryBuilder<Tables, "cases", object> =>
  db.selectFrom("cases").where("seq", "<", seq).where("intent", "in", ACTING_INTENTS).orderBy("seq", "desc");

const casesOnOrder = prepared((db, { seq, orderId }: { seq: number; orderId: string }) =>
  casesBefore(db, seq)
    .select(["id", "asker", "refused", "status", "summary"])
    .where("order_id", "=", orderId)
    .limit(MOST_EARLIER_CASES),
);

const casesOfAsker = prepared((db, { seq, key }: { seq: number; key: string }) =>
  casesBefore(db, seq).select("created_at").where("asker", "=", key).limit(MOST_CASES_COUNTED),
);

const contactChangeOf = prepared((db, { id }: { id: string }) =>
  db.selectFrom("customers").select("contact_changed_at").where("id", "=", id),
);

export async function getHistory(
  db: Db,
  asker: Asker,
  orderId: string | undefined,
  { at, settings, seq = Number.MAX_SAFE_INTEGER }: HistoryScope,
): Promise<History> {
  const key = askerKey(asker);
  const onOrder = orderId ? await casesOnOrder(db, { seq, orderId }) : [];
  const earlierCases = onOrder.reverse().map((row) => ({
    id: row.id,
    refused: row.refused === 1 && row.asker === key,
    waiting: row.status === "awaiting_review",
    correctionWithdrawn: (JSON.parse(row.summary) as Summary).correctionWithdrawn,
  }));
  if (!key) return { orders: 0, returnedOrders: 0, recentCases: 0, earlierCases };

  const since = addDays(at, -(settings.history?.days ?? RECENT_DAYS));
  const latest = await casesOfAsker(db, { seq, key });
  const [customer] = asker.customerId ? await contactChangeOf(db, { id: asker.customerId }) : [];
  return {
    ...(await orderCounts(db, asker)),
    recentCases: latest.filter((row) => row.created_at >= since).length,
    contactChangedAt: customer?.contact_changed_at ?? undefined,
    earlierCases,
  };
}

const unsignedOf = prepared((db, by: Record<"key" | "alias" | "since" | "currency", string>) =>
  db
    .selectFrom("actions")
    .select(["data", "remedy", "kind", "amount"])
    .where("asker", "in", [by.key, by.alias])
    .where("automatic_day", "is not", null)
    .where("created_at", ">=", by.since)
    .where("currency", "=", by.currency)
    .where("status", "<>", "cancelled"),
);

/** Over all the customer's orders, those placed as a guest with the same address included. */
async function refundedWithoutGoods(db: Db, asker: Asker, since: Instant, currency: string): Promise<Minor> {
  const [key, alias] = askerKeys(asker);
  if (!key) return 0;
  const unsigned = await unsignedOf(db, { key, alias: alias ?? key, since, currency });
  // Actions stored in format 6 have no mark, and only their remedy tells.
  const counted = unsigned.filter(
    (action) =>
      dataOf(action).withoutGoods ??
      (remedyNamed(action.remedy).needsGoodsBack === "never" && action.kind !== "goodwill"),
  );
  return sumOf(counted, ({ amount }) => amount ?? 0);
}

const sumGoodwill = prepared((db, { currency, key, since }: Record<"currency" | "key" | "since", string>) =>
  db
    .selectFrom("actions")
    .select(total("amount").as("sum"))
    .where("status", "<>", "cancelled")
    .where("currency", "=", currency)
    .where("bound_key", "=", key)
    .where("created_at", ">=", since),
);

const sumOfDay = prepared((db, { currency, day }: Record<"currency" | "day", string>) =>
  db.selectFrom("paid_by_day").select("amount").where("day", "=", day).where("currency", "=", currency),
);

export async function paidAutomaticallyOn(db: Db, day: string, currency: string): Promise<Minor> {
  return (await sumOfDay(db, { currency, day }))[0]?.amount ?? 0;
}

async function cappedSums(db: Db, asker: Asker, { at, settings }: HistoryScope, currency: string): Promise<CappedSums> {
  const { goodwill, dailyCap, allowanceWithoutGoods: allowance, timeZone } = settings;
  const [given] = goodwill
    ? await sumGoodwill(db, { currency, key: goodwillKey(asker), since: addDays(at, -goodwill.days) })
    : [];
  return {
    goodwillGiven: given?.sum ?? 0,
    paidAutomaticallyToday:
      dailyCap === undefined ? 0 : await paidAutomaticallyOn(db, localDate(at, timeZone), currency),
    refundedWithoutGoods: allowance && (await refundedWithoutGoods(db, asker, addDays(at, -allowance.days), currency)),
  };
}

export async function getAllowances(
  db: Db,
  asker: Asker,
  scope: HistoryScope,
  orderCurrency?: string,
): Promise<Allowances> {
  const { settings } = scope;
  const own = { ...(await cappedSums(db, asker, scope, settings.currency)), payoutsPaused: await arePayoutsPaused(db) };
  if (!orderCurrency || orderCurrency === settings.currency) return own;
  const isCapped = Object.values(capsOf(settings)).some((cap) => cap?.[orderCurrency] !== undefined);
  return isCapped ? { ...own, inOrderCurrency: await cappedSums(db, asker, scope, orderCurrency) } : own;
}
