import { isRefusal, type Refusal, refuse } from "../../base/refusal.ts";
import type { Request } from "../../decide/request.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import { currentPolicy } from "../../shop-data/policies.ts";
import type { Db } from "../../store/store.ts";
import { Overtaken } from "../../store/transaction.ts";
import { afterChange, runInline } from "../actions/dispatch.ts";
import { isSameWriter } from "../conversation/same-writer.ts";
import { closeCheckouts } from "../payments/follow-checkout.ts";
import { type Case, viewOf } from "../queries/case-view.ts";
import type { CaseRecord } from "../record.ts";
import { loadCase, recordOfRow, ticketKeyOf } from "../storage/case-rows.ts";
import { caseOfAnsweredLetter } from "./answered-letter.ts";
import { type Caller, type Incoming, readIncoming } from "./incoming.ts";
import type { IntakePlan } from "./plan-effects.ts";
import { planIntake } from "./plan-intake.ts";
import { storeIntake, touchesOfIntake } from "./store-intake.ts";

const MOST_TRIES = 5;
const MOST_CASES_ON_A_TICKET = 50;
const MOST_MESSAGES = 500;

export const CASE_KEPT_CHANGING = "The case kept changing while this message was read. Send it again.";

/** The id of the case that a request with this id led to, if one has been stored. */
export async function caseOfRequest(db: Db, id: string): Promise<string | undefined> {
  return (await db.selectFrom("requests").select("case_id").where("key", "=", id).executeTakeFirst())?.case_id;
}

/** The case that an earlier request with this id led to. */
async function repeatOf(db: Db, { request: { id }, digest }: Incoming): Promise<CaseRecord | Refusal | undefined> {
  const earlier =
    id === undefined ? undefined : await db.selectFrom("requests").selectAll().where("key", "=", id).executeTakeFirst();
  if (!earlier) return undefined;
  if (earlier.digest === digest) return loadCase(db, earlier.case_id);
  return refuse(
    "conflict",
    `The id "${id}" was already used for a request with other content. Give this one an id of its own.`,
  );
}

/** Of several cases, the one that a new message is most likely for. `cases` come newest first. */
export function caseToJoin<T extends { status: string }>(cases: readonly T[]): T | undefined {
  return (
    cases.find(({ status }) => status === "awaiting_customer") ??
    cases.find(({ status }) => status !== "resolved") ??
    cases[0]
  );
}

/** The case that a request would join. */
export async function caseOnTicket(db: Db, request: Request): Promise<CaseRecord | undefined> {
  const key = ticketKeyOf(request);
  if (!key) return undefined;
  const rows = await db
    .selectFrom("cases")
    .select(["seq", "data"])
    .where("ticket_key", "=", key)
    .orderBy("seq", "desc")
    .limit(MOST_CASES_ON_A_TICKET)
    .execute();
  const answered = await caseOfAnsweredLetter(db, request);
  const cases = [...rows.map(recordOfRow), ...(answered ? [answered] : [])];
  return caseToJoin(cases.filter((record) => isSameWriter(record, request)));
}

async function whyNotJoin(db: Db, record: CaseRecord, { request }: Incoming): Promise<Refusal | undefined> {
  if (!isSameWriter(record, request)) return refuse("forbidden", `Case ${record.id} is another customer's.`);
  const past = await db
    .selectFrom("messages")
    .select("seq")
    .where("conversation_id", "=", record.conversationId)
    .limit(1)
    .offset(MOST_MESSAGES - 1)
    .execute();
  return past.length > 0
    ? refuse("conflict", `A conversation holds at most ${MOST_MESSAGES} messages. Open a new case.`)
    : undefined;
}

/** The cases that wait for a payment, and that a message amends or withdraws. */
function unpaidAmong({ joins, elsewhere = [] }: IntakePlan, what: "amend" | "withdraw"): string[] {
  const here = joins.filter(({ change }) => change && (change === "withdraw" ? change : "amend") === what);
  const records = [...here.map(({ record }) => record), ...(what === "withdraw" ? elsewhere : [])];
  return records.flatMap(({ id, status }) => (status === "awaiting_payment" ? id : []));
}

async function receiveRequest(
  engine: Engine,
  input: unknown,
  caller: Caller,
  caseId?: string,
): Promise<Case | Refusal> {
  const { db } = engine.store;
  const published = await currentPolicy(engine);
  const incoming = readIncoming(engine, input, caller, published.policy.settings.timeZone);
  for (let tries = 0; tries < MOST_TRIES; tries += 1) {
    const repeat = await repeatOf(db, incoming);
    if (repeat) return afterChange(engine, repeat);
    const earlier = caseId === undefined ? await caseOnTicket(db, incoming.request) : await loadCase(db, caseId);
    const refusal = isRefusal(earlier) ? earlier : earlier && (await whyNotJoin(db, earlier, incoming));
    if (refusal) return refusal;
    const plan = await planIntake(engine, incoming, published, isRefusal(earlier) ? undefined : earlier);
    // A payment that this finds moves its case on, and the message is then read again.
    for (const id of unpaidAmong(plan, "amend")) await closeCheckouts(engine, id);

    const [first, ...others] =
      (await makeChange(
        engine,
        caller.name,
        async (change) => {
          // Another process may meanwhile have stored the same request, or the first request on the same ticket.
          if ((await repeatOf(change.tx, incoming)) || (!earlier && (await caseOnTicket(change.tx, incoming.request))))
            return undefined;
          return storeIntake(engine, change, incoming, plan);
        },
        touchesOfIntake(incoming, plan),
      ).catch((error: unknown) => (error instanceof Overtaken ? undefined : Promise.reject(error)))) ?? [];
    if (!first) continue;
    const settled = await runInline(engine, first);
    for (const other of others) await runInline(engine, other);
    // A withdrawal stands whether or not its difference turns out to be paid, which is then refunded.
    const withdrawn = unpaidAmong(plan, "withdraw");
    for (const id of withdrawn) await closeCheckouts(engine, id);
    // The last of a message's cases to settle sends the letter for all of them.
    const latest = others.length + withdrawn.length > 0 ? await loadCase(db, first.id) : settled;
    return isRefusal(latest) ? latest : viewOf(engine, latest);
  }
  return refuse("conflict", CASE_KEPT_CHANGING);
}

/** Opens a case for each thing that a request asks, or joins its ticket's open case, and gives the first. */
export function submitRequest(engine: Engine, request: unknown, caller: Caller): Promise<Case | Refusal> {
  return receiveRequest(engine, request, caller);
}

/** Adds a customer's message to a case. After a case is resolved, it opens a new one in the same conversation. */
export function replyToCase(engine: Engine, caseId: string, request: unknown, caller: Caller): Promise<Case | Refusal> {
  return receiveRequest(engine, request, caller, caseId);
}
