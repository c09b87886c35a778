import { joinLetters } from "../../decide/letters/letter.ts";
import { type Voice, voiceFor, voiceOf } from "../../decide/letters/voice.ts";
import type { Request } from "../../decide/request.ts";
import type { Engine } from "../../engine/engine.ts";
import { SUPERSEDED } from "../../ledger/actions.ts";
import type { Change } from "../../ledger/audit.ts";
import { policyAt } from "../../shop-data/policies.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { casesOfConversation } from "../conversation/load-conversation.ts";
import { noteMessage } from "../conversation/note-message.ts";
import { withdraw } from "../conversation/withdraw.ts";
import { sendDueLetters } from "../due-letters.ts";
import { allows, type CaseStatus, type CommandName, hasActionsDue } from "../lifecycle.ts";
import { cancelUnpaid } from "../payments/cancel-unpaid.ts";
import { saveDecisionOfferingLink } from "../proof/offer-link.ts";
import { revokeQuotedLinks } from "../proof/revoke-quoted.ts";
import type { CaseRecord } from "../record.ts";
import { releaseReturn } from "../returns/release-return.ts";
import { auditCase, type CaseTransaction, loadCase, saveCase, ticketKeyOf } from "../storage/case-rows.ts";
import { addMessage, sendLetter } from "../storage/messages.ts";
import { touchesOfCase, touchesOfDecision } from "../storage/touches.ts";
import type { Incoming } from "./incoming.ts";
import type { IntakePlan, Join } from "./plan-effects.ts";

/** The text shown for a request in the conversation. A request with only fields gets a short summary. */
function wordsOf({ subject, text, intent, orderId, items, attachments }: Request, { say }: Voice): string {
  const written = [subject, text].filter((part) => part?.trim()).join("\n\n");
  if (written) return written;
  if (!intent && attachments) return say("request.attached", { files: attachments.map(({ name }) => name).join(", ") });
  if (!intent && !orderId && !items) return say("request.signedIn");
  return say("request.fields", { intent: intent && say(`intent.${intent}`), order: orderId });
}

async function recordMessage(caseTx: CaseTransaction, { request, files }: Incoming, picked?: string): Promise<number> {
  for (const { id, name, type, content } of files) {
    await caseTx.change.tx
      .insertInto("attachments")
      .values({ id, case_id: caseTx.record.id, name, type, content: Buffer.from(content) })
      .execute();
  }
  const voice = request.language ? voiceFor(request.language) : voiceOf(caseTx.record.state);
  return addMessage(caseTx, "customer", { kind: "request", text: picked ?? wordsOf(request, voice) });
}

/** The command by which a stored case is decided again, where that is not simply `decide`. */
const DECIDED_BY: Partial<Record<CaseStatus, CommandName>> = {
  awaiting_payment: "amend",
  awaiting_return: "amend",
  resolved: "appeal",
};

async function applyJoin(
  caseTx: CaseTransaction,
  { change, letters: drafts }: Join,
  automatic: boolean,
): Promise<void> {
  const { record, policy } = caseTx;
  const letters = drafts.length > 0 ? [joinLetters(drafts, record.state, policy)] : [];
  if (change) await cancelUnpaid(caseTx, change === "withdraw" ? undefined : SUPERSEDED);
  // A letter that is queued behind actions would wait for them.
  if (!change && hasActionsDue(record.status)) for (const letter of letters) await sendLetter(caseTx, letter);
  else record.unsent.push(...letters);
  if (change === "withdraw") return withdraw(caseTx);
  if (change) {
    if (letters.length > 0) record.acknowledgement = "sent";
    await releaseReturn(caseTx, SUPERSEDED);
    return saveDecisionOfferingLink(caseTx, change, DECIDED_BY[record.status]);
  }
  if (allows(record, "add_message") && !automatic) return noteMessage(caseTx);
  await sendDueLetters(caseTx);
  await saveCase(caseTx.change, record);
}

/** Whether a plan made on `read` still holds. Another message that left the decision as it was does not spoil it. */
function isAsRead(record: CaseRecord, read: CaseRecord): boolean {
  if (record.status !== read.status) return false;
  return allows(record, "add_message") ? record.runs.length === read.runs.length : record.version === read.version;
}

export function touchesOfIntake({ request }: Incoming, plan: IntakePlan): string[] {
  const { joins, opens, elsewhere = [] } = plan;
  const ticket = ticketKeyOf(request);
  return [
    ...(request.id === undefined ? [] : [LOCKS.request(request.id)]),
    ...(ticket ? [LOCKS.ticket(ticket)] : []),
    ...[...joins, ...opens].flatMap(({ record }) => touchesOfCase(record)),
    ...joins.flatMap(({ change }) => (typeof change === "object" ? touchesOfDecision(change.state) : [])),
    ...elsewhere.flatMap(touchesOfCase),
  ];
}

/**
 * Stores a message, its request's id and its results. Returns the affected cases, or `undefined` if one that it joins has changed since
 * it was read.
 */
export async function storeIntake(
  engine: Engine,
  change: Change,
  incoming: Incoming,
  { joins, opens, elsewhere = [], dialogue, picked, startsConversation }: IntakePlan,
): Promise<CaseRecord[] | undefined> {
  const hold = async (record: CaseRecord): Promise<CaseTransaction> => ({
    engine,
    change,
    record,
    policy: await policyAt(engine, change.tx, record.policyVersion),
  });
  await revokeQuotedLinks(change, incoming.quotedTokens);
  const fresh: CaseRecord[] = [];
  for (const read of [...joins.map(({ record }) => record), ...elsewhere]) {
    const record = await loadCase(change.tx, read.id);
    if ("refused" in record || !isAsRead(record, read)) return undefined;
    fresh.push(record);
  }
  const automatic = Boolean(incoming.request.automatic);
  const touched = [...fresh.slice(0, joins.length), ...opens.map(({ record }) => record)];
  const [holder] = touched;
  if (!holder) throw new Error("A message always joins or opens a case");
  const writes = (record: CaseRecord, at: number): boolean => {
    const join = joins[at];
    return !join || join.change !== undefined || (!hasActionsDue(record.status) && join.letters.length > 0);
  };
  const together = touched.filter(writes);
  for (const record of touched) {
    if (together.length > 1 && together.includes(record)) record.answeredWith = together.map(({ id }) => id);
    if (!automatic) record.dialogue = record === holder ? dialogue : undefined;
  }

  const messageId = await recordMessage(await hold(holder), incoming, picked);
  for (const record of fresh.slice(joins.length)) await withdraw(await hold(record));
  for (const [at, join] of joins.entries()) {
    const record = touched[at] ?? join.record;
    record.attachments.push(...(incoming.request.attachments ?? []));
    await applyJoin(await hold(record), join, automatic);
    await auditCase(change, record, "message.received", { facts: { messageId, attachments: incoming.files.length } });
  }
  for (const { record, decided } of opens) await saveDecisionOfferingLink(await hold(record), decided);
  // Every case shows its whole conversation, so a message also bears on the cases that it did not join.
  for (const other of automatic || startsConversation
    ? []
    : await casesOfConversation(change.tx, holder.conversationId)) {
    if (touched.some(({ id }) => id === other.id)) continue;
    const hadDialogue = other.dialogue !== undefined;
    other.dialogue = undefined;
    if (allows(other, "add_message")) await noteMessage(await hold(other));
    else if (hadDialogue) await saveCase(change, other);
  }
  const { request, digest } = incoming;
  if (request.id !== undefined)
    await change.tx.insertInto("requests").values({ key: request.id, digest, case_id: holder.id }).execute();
  return touched;
}
