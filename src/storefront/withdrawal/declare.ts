import type { Instant } from "../../base/time.ts";
import { runInline } from "../../cases/actions/dispatch.ts";
import { saveDecision } from "../../cases/graph/save-decision.ts";
import { touchesOfIntake } from "../../cases/intake/store-intake.ts";
import type { CaseRecord, Declaration } from "../../cases/record.ts";
import { auditCase, type CaseTransaction, recordOfRow, saveCase, ticketKeyOf } from "../../cases/storage/case-rows.ts";
import { addMessage, sendLetter } from "../../cases/storage/messages.ts";
import { touchesOfCase } from "../../cases/storage/touches.ts";
import { conclude } from "../../decide/conclusion.ts";
import { voiceFor } from "../../decide/letters/voice.ts";
import type { Request } from "../../decide/request.ts";
import { WITHDRAWAL_RECEIVED } from "../../decide/withdrawal.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import type { Change } from "../../ledger/audit.ts";
import { currentPolicy } from "../../shop-data/policies.ts";
import type { Db } from "../../store/store.ts";
import { lock, untilNotOvertaken } from "../../store/transaction.ts";
import type { OverQuota } from "../quotas.ts";
import { acknowledgementOf, statementOf, withoutFreeText } from "./acknowledgement.ts";
import type { WithdrawalForm } from "./form.ts";
import { decideWithdrawal, incomingOf } from "./open-case.ts";
import { FORM_ACTOR, type WithdrawalQuotas } from "./quotas.ts";

/** A later repeat is dated afresh, or its acknowledgement would tell a stranger that the customer had withdrawn. */
const REPEAT_MS = 3_600_000;
const MOST_DECLARATIONS_SHOWN = 10;

/** Nothing in it depends on whether the order exists, or whose it is. */
export interface Acknowledgement {
  receivedAt: Instant;
  timeZone: string;
  text: string;
  /** Whether the shop sends email. */
  byEmail: boolean;
}

export interface Sender {
  /** The network address that the form came from. */
  address: string;
  quotas: WithdrawalQuotas;
  secret: string;
  hasMail: boolean;
}

/** The case that already holds this withdrawal. One that came to nothing holds it no longer. */
async function caseHolding(db: Db, request: Request, at: Instant): Promise<CaseRecord | undefined> {
  const row = await db
    .selectFrom("cases")
    .select(["seq", "data"])
    .where("ticket_key", "=", ticketKeyOf(request))
    .where("opened_by", "=", FORM_ACTOR)
    .orderBy("seq", "desc")
    .executeTakeFirst();
  if (!row) return undefined;
  const record = recordOfRow(row);
  const granted = ["approved", "automatic"].includes(record.resolution ?? "") && conclude(record.state).offer;
  return record.status !== "resolved" || granted || record.declarations?.some(isRecent(at)) ? record : undefined;
}

const isRecent =
  (now: Instant) =>
  ({ at }: Declaration): boolean =>
    Date.parse(now) - Date.parse(at) < REPEAT_MS;

const justSent = (record: CaseRecord | undefined, { name }: WithdrawalForm, at: Instant): Declaration | undefined =>
  record?.declarations?.filter(isRecent(at)).find(({ declaredBy }) => declaredBy.toLowerCase() === name.toLowerCase());

async function recordDeclaration(
  caseTx: CaseTransaction,
  form: WithdrawalForm,
  at: Instant,
  { quotas, hasMail }: Sender,
): Promise<void> {
  const { change, record, policy } = caseTx;
  const { name: declaredBy, order, email, goods, language } = form;
  const { order: found, missing } = record.state.lookup?.facts ?? {};
  const isTheOrders =
    found !== undefined && !missing && !record.state.corrections.some(({ kind }) => kind === "customer");
  const mayMail = await quotas.mayMail(email, isTheOrders);
  const acknowledgement = !hasMail ? "no_mail" : mayMail ? "mailed" : "withheld";
  const earlier = record.declarations ?? [];
  record.declarations = [
    ...earlier.slice(0, MOST_DECLARATIONS_SHOWN - 1),
    { at, declaredBy, order, goods: goods || undefined, acknowledgement },
  ];
  const messageId = await addMessage(caseTx, "customer", {
    kind: "request",
    text: statementOf(form, voiceFor(language)),
  });
  await auditCase(change, record, "withdrawal.declared", {
    facts: { messageId, receivedAt: at, acknowledgement, repeat: earlier.length > 0 },
    details: { declaredBy, order, email, goods: goods || null },
  });
  const text = acknowledgementOf(isTheOrders ? form : withoutFreeText(form), at, policy.settings);
  if (mayMail) await sendLetter(caseTx, { kind: WITHDRAWAL_RECEIVED, text });
}

/** Takes a confirmed withdrawal. The declaration, its acknowledgement and its case are stored together or not at all. */
export async function declareWithdrawal(
  engine: Engine,
  form: WithdrawalForm,
  sender: Sender,
): Promise<Acknowledgement | OverQuota> {
  const { db } = engine.store;
  const published = await currentPolicy(engine);
  const { policy } = published;
  const incoming = incomingOf(engine, form, sender.secret, policy);
  const { request, receivedAt } = incoming;
  const hasMail = sender.hasMail && !engine.shadow;
  const acknowledged = (at: Instant): Acknowledgement => ({
    receivedAt: at,
    timeZone: policy.settings.timeZone,
    text: acknowledgementOf(form, at, policy.settings),
    byEmail: hasMail,
  });

  const repeat = justSent(await caseHolding(db, request, receivedAt), form, receivedAt);
  if (repeat) return acknowledged(repeat.at);
  const overQuota = await sender.quotas.admit(db, sender.address);
  if (overQuota) return overQuota;
  const { at, opened } = await untilNotOvertaken(async () => {
    const opened = await decideWithdrawal(engine, incoming, published);
    async function store(change: Change): Promise<Instant> {
      // Two presses of the button may both have got this far.
      const earlier = await caseHolding(change.tx, request, receivedAt);
      if (earlier && (await lock(change.tx, touchesOfCase(earlier)))) return store(change);
      const twin = justSent(earlier, form, receivedAt);
      if (twin) return twin.at;
      const caseTx = { engine, change, record: earlier ?? opened.record, policy };
      await recordDeclaration(caseTx, form, receivedAt, { ...sender, hasMail });
      await (earlier ? saveCase(change, earlier) : saveDecision(caseTx, opened.decided));
      return receivedAt;
    }
    const touches = touchesOfIntake(incoming, { joins: [], opens: [opened] });
    return { at: await makeChange(engine, FORM_ACTOR, store, touches), opened };
  });
  // The withdrawal is stored, so no failure after that may be reported as its own.
  if (opened.record.seq !== undefined)
    await runInline(engine, opened.record).catch((err: unknown) =>
      engine.log.error({ err }, "An action is left to the worker"),
    );
  return acknowledged(at);
}
