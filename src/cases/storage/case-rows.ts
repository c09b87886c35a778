import { isRefusal, type Refusal, refuse } from "../../base/refusal.ts";
import { conclude } from "../../decide/conclusion.ts";
import { setsTerms } from "../../decide/corrections.ts";
import { signalsOf } from "../../decide/proof.ts";
import type { Request } from "../../decide/request.ts";
import { outputOf } from "../../decide/state.ts";
import { priorityOf, topicOf } from "../../decide/steps/understand/priority.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import { type AuditEvent, audit, type Change } from "../../ledger/audit.ts";
import type { Policy } from "../../policy/policy.ts";
import { orderLabel } from "../../shop/pricing.ts";
import { PRIORITIES } from "../../shop/topics.ts";
import { ACTING_INTENTS } from "../../shop/vocabulary.ts";
import { policyAt } from "../../shop-data/policies.ts";
import { askerKey } from "../../store/find-records.ts";
import { prepared } from "../../store/prepared.ts";
import type { CaseRow } from "../../store/schema.ts";
import type { Db } from "../../store/store.ts";
import { lock, untilNotOvertaken } from "../../store/transaction.ts";
import { askerOf, type CaseRecord, intentOf } from "../record.ts";
import { touchesOfCase } from "./touches.ts";

const LONGEST_EXCERPT = 140;

/** What a queue shows of a case, beyond its columns. */
export interface Summary {
  customer: string | null;
  order: string | null;
  excerpt: string;
  /** The proposal or, where there is none, the reason. */
  headline: string;
  resolution: string | null;
  signals: number;
  waitsForSignIn: boolean;
  /** The case is undecided, and the customer has written since its proposal was made. */
  wroteAgain?: true;
  /** A reviewer set its terms, and the customer then withdrew it. */
  correctionWithdrawn?: true;
}

export function ticketKeyOf({ source }: Request): string | null {
  return source?.ticketId ? JSON.stringify([source.system ?? "", source.ticketId]) : null;
}

const cut = (text: string): string =>
  Array.from(
    text
      .slice(0, 4 * LONGEST_EXCERPT)
      .replace(/\s+/g, " ")
      .trim(),
  )
    .slice(0, LONGEST_EXCERPT)
    .join("");

function columnsOf(record: CaseRecord): Omit<CaseRow, "seq"> {
  const { seq: _seq, ...data } = record;
  const { state, resolution } = record;
  const { outcome, reason, offer, refusal } = conclude(state);
  const { customer, order, missing } = state.lookup?.facts ?? {};
  const { request, ask } = state.turns[0];
  const asker = askerOf(state);
  const intent = intentOf(state);
  const carriedOut = resolution === "approved" || resolution === "automatic";
  // A mistake such as a wrong line id is rejected before eligibility. Asking again after that is not a fraud signal.
  const rejected = carriedOut && (outcome === "reject" || refusal !== undefined) && state.eligibility !== undefined;
  const summary: Summary = {
    customer: customer?.name ?? asker.email ?? asker.customerId ?? null,
    order: order ? orderLabel(order) : null,
    excerpt: cut(request.subject || ask?.text || request.text || ""),
    headline: cut((offer && state.remedy?.summary) || reason),
    resolution: resolution ?? null,
    signals: signalsOf(state).length,
    waitsForSignIn: state.channel === "anonymous" && missing === "identity" && outcome === "ask",
    ...(resolution === "withdrawn" && setsTerms(state) && { correctionWithdrawn: true }),
    wroteAgain: resolution ? undefined : record.wroteAgain,
  };
  return {
    id: record.id,
    version: record.version,
    status: record.status,
    gate: outputOf(state, "authority").gate,
    outcome,
    intent,
    topic: topicOf(state),
    priority: PRIORITIES.indexOf(priorityOf(state)),
    conversation_id: record.conversationId,
    ticket_key: ticketKeyOf(request),
    asker: askerKey(asker),
    order_id: order?.id ?? null,
    refused: !missing && ACTING_INTENTS.includes(intent) && (resolution === "denied" || rejected) ? 1 : 0,
    amount: offer?.refund?.amount ?? null,
    currency: offer?.refund ? offer.currency : null,
    policy_version: record.policyVersion,
    opened_by: record.openedBy,
    assignee: record.assignee ?? null,
    created_at: record.createdAt,
    updated_at: record.updatedAt,
    resolved_at: record.resolvedAt ?? null,
    expires_at: record.return?.expiresAt ?? null,
    summary: JSON.stringify(summary),
    data: JSON.stringify(data),
  };
}

export function recordOfRow({ seq, data }: Pick<CaseRow, "seq" | "data">): CaseRecord {
  return { ...JSON.parse(data), seq };
}

const selectCase = prepared((db, { id }: { id: string }) =>
  db.selectFrom("cases").select(["seq", "data"]).where("id", "=", id),
);

export async function loadCase(db: Db, id: string): Promise<CaseRecord | Refusal> {
  const [row] = await selectCase(db, { id: id.trim().toUpperCase().replaceAll("\0", "") });
  return row ? recordOfRow(row) : refuse("not_found", `There is no case ${id.slice(0, 60)}.`);
}

const insertCase = prepared((db, row: Omit<CaseRow, "seq">) => db.insertInto("cases").values(row).returning("seq"));
const updateCase = prepared((db, { seq, ...columns }: Partial<CaseRow> & { seq: number }) =>
  db.updateTable("cases").set(columns).where("seq", "=", seq),
);

export async function saveCase({ tx, at }: Change, record: CaseRecord): Promise<void> {
  record.updatedAt = at;
  const columns = columnsOf(record);
  if (record.seq === undefined) {
    record.seq = (await insertCase(tx, columns))[0]?.seq;
    return;
  }
  // Columns that never change are left out, so that their indexes are left alone.
  const {
    id: _id,
    conversation_id: _conversation,
    ticket_key: _ticket,
    opened_by: _opener,
    policy_version: _policy,
    ...changing
  } = columns;
  await updateCase(tx, { ...changing, seq: record.seq });
}

export function auditCase(
  change: Change,
  record: CaseRecord,
  type: string,
  event: Pick<AuditEvent, "facts" | "details"> = {},
): Promise<void> {
  return audit(change, { ...event, type, caseId: record.id, subject: askerKey(askerOf(record.state)) });
}

/** A case loaded for update inside one transaction, with the policy version that it was decided under. */
export interface CaseTransaction {
  engine: Engine;
  change: Change;
  record: CaseRecord;
  policy: Policy;
}

/** What a write to a case touches, as far as can be told before it begins. */
export async function touchesOfStoredCase({ store }: Engine, id: string): Promise<string[]> {
  const record = await loadCase(store.db, id);
  return isRefusal(record) ? [] : touchesOfCase(record);
}

/** `work` runs again, on the case loaded afresh, if its transaction is overtaken. */
export function changeCase<T>(
  engine: Engine,
  id: string,
  by: string,
  work: (caseTx: CaseTransaction) => Promise<T | Refusal>,
): Promise<T | Refusal> {
  async function withCase(change: Change): Promise<T | Refusal> {
    const record = await loadCase(change.tx, id);
    if (isRefusal(record)) return record;
    // A correction may meanwhile have moved the case to another order or customer.
    if (await lock(change.tx, touchesOfCase(record))) return withCase(change);
    return work({ engine, change, record, policy: await policyAt(engine, change.tx, record.policyVersion) });
  }
  return untilNotOvertaken(() => makeChange(engine, by, withCase, () => touchesOfStoredCase(engine, id)));
}
