import { sql } from "kysely";
import { formatAmount } from "../money/amount.ts";
import type { Intent } from "../shop/vocabulary.ts";
import { askerKey } from "../store/find-records.ts";
import type { Store } from "../store/store.ts";
import type { Summary } from "./case-rows.ts";
import type { CaseStatus } from "./record.ts";
import { matching } from "./search-index.ts";

export interface CaseQuery {
  status?: CaseStatus;
  gate?: string;
  intent?: Intent;
  outcome?: string;
  orderId?: string;
  customerId?: string;
  assignee?: string;
  openedBy?: string;
  conversationId?: string;
  search?: string;
  /** The `seq` of the last row of the page before. */
  cursor?: number;
  oldestFirst?: boolean;
  limit: number;
}

/** A row of a queue. */
export interface CaseSummary extends Summary {
  seq: number;
  id: string;
  version: number;
  status: string;
  gate: string;
  outcome: string;
  intent: string;
  orderId: string | null;
  amount: string | null;
  currency: string | null;
  assignee: string | null;
  createdAt: string;
  updatedAt: string;
}

export async function listCases(store: Store, query: CaseQuery): Promise<CaseSummary[]> {
  const { db } = store;
  const { cursor, oldestFirst, search } = query;
  const words = search ? await matching(search, store) : undefined;
  // A search walks its own index in order and stops at the limit, rather than collecting every match first.
  const position = words ? "case_search.rowid" : "cases.seq";
  const searched = db.selectFrom("case_search").innerJoin("cases", "cases.seq", "case_search.rowid");
  let rows = words ? searched.where(words) : (db.selectFrom("cases") as unknown as typeof searched);
  const filters = [
    ["status", query.status],
    ["gate", query.gate],
    ["intent", query.intent],
    ["outcome", query.outcome],
    ["order_id", query.orderId],
    ["asker", askerKey({ customerId: query.customerId })],
    ["assignee", query.assignee],
    ["opened_by", query.openedBy],
    ["conversation_id", query.conversationId],
  ] as const;
  for (const [column, value] of filters) if (value) rows = rows.where(column, "=", value);
  // Said in so many words, this lets the database use its index of open cases.
  if (query.gate && query.status && query.status !== "resolved") rows = rows.where("status", "<>", sql.lit("resolved"));
  if (cursor !== undefined) rows = rows.where(position, oldestFirst ? ">" : "<", cursor);
  const page = await rows
    .select([
      "seq",
      "id",
      "version",
      "status",
      "gate",
      "outcome",
      "intent",
      "amount",
      "currency",
      "assignee",
      "summary",
    ])
    .select(["order_id as orderId", "created_at as createdAt", "updated_at as updatedAt"])
    .orderBy(position, oldestFirst ? "asc" : "desc")
    .limit(query.limit)
    .execute();
  return page.map(({ summary, amount, ...row }) => ({
    ...row,
    ...(JSON.parse(summary) as Summary),
    amount: amount === null || row.currency === null ? null : formatAmount(amount, row.currency),
  }));
}
