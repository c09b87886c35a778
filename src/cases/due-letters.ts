import { isRefusal } from "../base/refusal.ts";
import { conclude } from "../decide/conclusion.ts";
import { joinLetters, writeLetter } from "../decide/letters/letter.ts";
import { type Draft, outputOf } from "../decide/state.ts";
import { priorityOf } from "../decide/steps/understand/priority.ts";
import { actionsOf, isOpen } from "../ledger/actions.ts";
import { isUnderWay } from "../ledger/outcomes.ts";
import { isOverpayment } from "../ledger/payment-link.ts";
import { prepared } from "../store/prepared.ts";
import { takeLetters } from "./labels/postage-letter.ts";
import { hasActionsDue } from "./lifecycle.ts";
import type { CaseRecord } from "./record.ts";
import { type CaseTransaction, loadCase, saveCase } from "./storage/case-rows.ts";
import { sendLetter } from "./storage/messages.ts";

const statusesIn = prepared((db, { conversationId }: { conversationId: string }) =>
  db.selectFrom("cases").select(["id", "status", "outcome"]).where("conversation_id", "=", conversationId),
);

/**
 * The customer is told once that a person has their message, however many of its cases wait. An automated sender is not
 * told, nor is a caller, who has just spoken to one. A wait for a signature is told only to those who wrote to an inbox,
 * since anyone else sees it in the reply or on the page.
 */
export async function owesAcknowledgement({ change, record, policy }: CaseTransaction): Promise<boolean> {
  const { state } = record;
  if (state.byPhone || state.reopenedBy) return false;
  if (record.acknowledgement || !policy.settings.inbox.acknowledge || state.corrections.length > 0 || state.rechecked)
    return false;
  const isHandover = conclude(state).outcome === "escalate";
  if (!isHandover && (!state.byInbox || state.agentAnswered)) return false;
  if (outputOf(state, "understand").understanding.maybeMachine) return false;
  const others = await statusesIn(change.tx, { conversationId: record.conversationId });
  return !others.some(
    ({ id, status, outcome }) =>
      id !== record.id && status === "awaiting_review" && (state.byInbox || outcome === "escalate"),
  );
}

function acknowledgementOf({ state }: CaseRecord, { policy }: CaseTransaction): Draft {
  return writeLetter("acknowledgement", { urgent: priorityOf(state) === "urgent" }, state, policy);
}

/** A case that waits for a verdict goes on showing its draft. */
function noteSent(record: CaseRecord, letter: Draft): void {
  if (record.status !== "awaiting_review") record.lastSent = letter;
}

/** Letters wait until each action that is due has succeeded, or is a refund that only has to settle. */
async function waitsForActions({ change }: CaseTransaction, { id, status, postage }: CaseRecord): Promise<boolean> {
  if (!hasActionsDue(status)) return false;
  // They wait for a label too, but only for its first try.
  if (postage?.purchase === "buying") return true;
  return (await actionsOf(change.tx, id)).some(
    (action) => isOpen(action) && !action.held && !isUnderWay(action) && !isOverpayment(action),
  );
}

/** All the cases that one message opened or changed, or `undefined` while any of them is not yet stored or still executing. */
async function settledTogether(caseTx: CaseTransaction): Promise<CaseRecord[] | undefined> {
  const { change, record } = caseTx;
  const cases: CaseRecord[] = [];
  for (const id of record.answeredWith ?? []) {
    const each = id === record.id ? record : await loadCase(change.tx, id);
    if (isRefusal(each) || !each.answeredWith || (each.status === "executing" && (await waitsForActions(caseTx, each))))
      return undefined;
    cases.push(each);
  }
  return cases;
}

/**
 * One message gets one letter, sent by the last of its cases to settle. The letter says so if part of the message is
 * still with a person.
 */
async function sendTogether(caseTx: CaseTransaction, cases: readonly CaseRecord[]): Promise<void> {
  const writing: CaseRecord[] = [];
  for (const each of cases) if (each.unsent.length > 0 && !(await waitsForActions(caseTx, each))) writing.push(each);
  const drafts = writing.flatMap((record) => takeLetters({ ...caseTx, record }));
  const waiting = cases.filter(({ status }) => status === "awaiting_review");
  const untold = drafts.length > 0 ? waiting.find((each) => !writing.includes(each)) : undefined;
  const told = waiting.find(({ acknowledgement }) => acknowledgement === "due") ?? untold;
  if (told) drafts.push(acknowledgementOf(told, caseTx));
  const author = writing[0] ?? told;
  if (author) {
    const letter = joinLetters(drafts, author.state, caseTx.policy);
    if (await sendLetter({ ...caseTx, record: author }, letter)) for (const each of writing) noteSent(each, letter);
  }
  for (const each of cases) {
    each.answeredWith = undefined;
    if (told && waiting.includes(each)) each.acknowledgement = "sent";
    if (each !== caseTx.record) await saveCase(caseTx.change, each);
  }
}

/** Sends the letters that are due in the case's current status. The caller saves the case. */
export async function sendDueLetters(caseTx: CaseTransaction): Promise<void> {
  const { record } = caseTx;
  if (record.answeredWith) {
    const cases = await settledTogether(caseTx);
    if (cases) await sendTogether(caseTx, cases);
  } else if (!(await waitsForActions(caseTx, record))) {
    for (const letter of takeLetters(caseTx)) if (await sendLetter(caseTx, letter)) noteSent(record, letter);
    if (record.acknowledgement === "due" && record.status === "awaiting_review") {
      await sendLetter(caseTx, acknowledgementOf(record, caseTx));
      record.acknowledgement = "sent";
    }
  }
}
