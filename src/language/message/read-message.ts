import type { Intent } from "../../shop/vocabulary.ts";
import type { Ask, Reading, ReadingOptions } from "../reading.ts";
import { askOf, type Message } from "./ask.ts";
import { findSpans } from "./facts/find-spans.ts";
import { topicOf } from "./intents/antecedents.ts";
import { classifier } from "./intents/classifier.ts";
import { acts, readStatements, type Statement } from "./intents/statements.ts";
import { ownWords } from "./own-words.ts";
import { groupRequests, isIntent, MOST_REQUESTS, type Request } from "./requests.ts";

export interface WrittenMessage {
  text: string;
  subject?: string | null;
}

const REMARKS = ["no", "yes", "thanks", "greeting"] as const;
const REPLY_SUBJECT = /^(?:re|aw|sv|fwd?) ?:/i;
const WEAKEST_GUESS = 0.35;
const LABELLED_DETAIL = /^(?:EMAIL : EMAIL_VALUE|PHONE : PHONE_VALUE|ADDRESS : ADDRESS_VALUE)(?: \.)?$/;

/** Reads what a customer's message asks for, and the facts that it gives. It needs no network and no store. */
export function readMessage({ text, subject }: WrittenMessage, options: ReadingOptions = {}): Reading {
  const title = (subject ?? "").replace(/\s+/g, " ").trim();
  const { body, signature } = ownWords(text);
  const written = title ? `${title}\n${body}` : body;
  const spans = findSpans(written, options);
  const message: Message = { text: written, spans, signatureSpans: signature ? findSpans(signature) : [], options };

  const tokens = classifier().tokenise(written, spans);
  const titleTokens = tokens.filter(({ start }) => start < title.length);
  const said = withLabelledDetail(readStatements(tokens.slice(titleTokens.length), topicOf(titleTokens)), options);
  const withdraws = said.findLast((statement) => statement.withdraws)?.withdraws ?? null;
  const remark = remarkOf(said);
  const headed = !REPLY_SUBJECT.test(title) && !withdraws && remark !== "thanks" && said.every(leavesTheAskOpen);
  const heading = readStatements(titleTokens).map((statement) => (headed ? statement : asBackground(statement)));
  const statements = [...heading, ...said];

  const requests = groupRequests(statements);
  const asks = requests.length > MOST_REQUESTS ? [] : requests.map((request) => askOf(request, null, message));
  const [first, ...others] = asks.toSorted((a, b) => Number(acts(b.intent)) - Number(acts(a.intent)));
  if (first) return { asks: [first, ...others], withdraws, remark: null };
  const guess =
    requests.length > 0 ? { intent: "human" as const, confidence: 0 } : withdraws ? null : guessOf(statements);
  return { asks: [unclearAsk(statements, guess, message)], withdraws, remark };
}

/** A subject such as "Refund request" is the ask only when the body tells the story and asks for nothing itself. */
function leavesTheAskOpen({ label, sure, tokens }: Statement): boolean {
  if (!sure || !isIntent(label) || label === "other" || label === "complaint") return true;
  return label === "order_status" && tokens.some(({ symbol }) => symbol === "NOT");
}

function asBackground(statement: Statement): Statement {
  return { ...statement, label: "other", sure: true, withdraws: null };
}

/** "Address: 12 Harbour Road, Leeds" asks for a change when it is all that is said, and was not asked for. */
function withLabelledDetail(statements: Statement[], { expecting }: ReadingOptions): Statement[] {
  if (expecting) {
    const answers = ({ label, spans }: Statement): boolean =>
      (label === "update_account" || label === "change_order") && spans.some(({ kind }) => kind === expecting);
    return statements.map((statement) => (answers(statement) ? asBackground(statement) : statement));
  }
  const isDetail = ({ tokens }: Statement): boolean =>
    LABELLED_DETAIL.test(tokens.map(({ symbol }) => symbol).join(" "));
  const [only, another] = statements.filter(({ label }) => label !== "greeting" && label !== "thanks");
  return only && !another && isDetail(only)
    ? [{ ...only, label: "update_account", confidence: 1, sure: true }]
    : statements;
}

function remarkOf(statements: readonly Statement[]): Reading["remark"] {
  const labels = statements.map(({ label, sure, spans }) => (sure && spans.length === 0 ? label : "other"));
  if (!labels.every((label) => REMARKS.some((remark) => remark === label))) return null;
  if (labels.includes("yes") && labels.includes("no")) return null;
  return REMARKS.find((remark) => labels.includes(remark)) ?? null;
}

interface Guess {
  intent: Intent;
  confidence: number;
}

function guessOf(statements: readonly Statement[]): Guess | null {
  let best: Guess | null = null;
  for (const { label, confidence } of statements) {
    // A fault with no request is most often the start of a return, but that is for the customer to say.
    const guess =
      label === "problem" ? { intent: "return" as const, confidence: confidence / 2 } : { intent: label, confidence };
    if (!isIntent(guess.intent) || guess.intent === "other" || confidence < WEAKEST_GUESS) continue;
    if (guess.confidence > (best?.confidence ?? 0)) best = { intent: guess.intent, confidence: guess.confidence };
  }
  return best;
}

function unclearAsk(statements: Statement[], guess: Guess | null, message: Message): Ask {
  const confidence = guess?.confidence ?? statements.reduce((least, one) => Math.min(least, one.confidence), 1);
  const core = statements.filter(({ label }) => label === guess?.intent);
  const request: Request = { intent: "other", confidence, order: null, core, statements };
  return askOf(request, guess?.intent ?? null, message);
}
