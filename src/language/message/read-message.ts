import type { Reading, ReadingOptions } from "../reading.ts";
import { askOf, type Message } from "./ask.ts";
import { findSpans } from "./facts/find-spans.ts";
import { doubtedRequests, floodRequest, unclearRequest, unreadRequest } from "./guesses.ts";
import { withImpliedAsk } from "./implied.ts";
import { topicOf } from "./intents/antecedents.ts";
import { classifier } from "./intents/classifier.ts";
import { acts, readStatements, type Statement } from "./intents/statements.ts";
import { symbols } from "./intents/tokens.ts";
import { ownWords } from "./own-words.ts";
import { groupRequests, MOST_REQUESTS, type Request } from "./requests.ts";
import { weighSubject } from "./subject.ts";
import { withoutExceptions } from "./withdrawals.ts";

export interface WrittenMessage {
  text: string;
  subject?: string | null;
}

const REMARKS = ["no", "yes", "thanks", "greeting"] as const;
const AROUND_A_YES = symbols(". , : YES PLEASE THANKS it BE for MY THE ORDER REFERENCE");

/** Reads what a customer's message asks for, and the facts that it gives. It needs no network and no store. */
export function readMessage({ text, subject }: WrittenMessage, options: ReadingOptions = {}): Reading {
  const title = (subject ?? "").replace(/\s+/g, " ").trim();
  const { body, signature } = ownWords(text);
  const written = title ? `${title}\n${body}` : body;
  const spans = findSpans(written, options);
  const tokens = classifier().tokenise(written, spans);
  const titleTokens = tokens.filter(({ start }) => start < title.length);
  const said = withoutExceptions(readStatements(tokens.slice(titleTokens.length), topicOf(titleTokens)));
  const heading = weighSubject(title, readStatements(titleTokens), said);
  const statements = [...heading, ...said];
  const message: Message = {
    text: written,
    // Those that the writer rules out ("not #1042") are left behind.
    spans: statements.flatMap((statement) => statement.spans),
    signatureSpans: signature ? findSpans(signature) : [],
    options,
  };
  // The shop's own subject line, quoted in a reply, says nothing of the writer's language.
  if (classifier().isForeign(written, body ? tokens.slice(titleTokens.length) : tokens)) {
    return { asks: [{ ...askOf(unreadRequest(statements), message), foreign: true }], withdraws: null, remark: null };
  }
  const [first, ...others] = requestsIn(withImpliedAsk(statements, options));
  return {
    asks: [askOf(first, message), ...others.map((request) => askOf(request, message))],
    withdraws: statements.findLast(({ withdraws }) => withdraws)?.withdraws ?? null,
    remark: first.intent === "other" ? remarkOf(said) : null,
  };
}

function requestsIn(statements: Statement[]): [Request, ...Request[]] {
  const requests = groupRequests(statements);
  if (requests.length > MOST_REQUESTS) return [floodRequest(statements)];
  const [first, ...others] = requests.toSorted((a, b) => Number(acts(b.intent)) - Number(acts(a.intent)));
  return first ? [first, ...others, ...doubtedRequests(statements, requests)] : [unclearRequest(statements)];
}

function remarkOf(statements: readonly Statement[]): Reading["remark"] {
  const said = statements.flatMap(({ tokens }) => tokens);
  if (/^(?:yes|yeah|yep|yup)$/.test(said[0]?.word ?? "") && said.every(({ symbol }) => AROUND_A_YES.has(symbol)))
    return "yes";
  const labels = statements.map(({ label, sure, spans }) => (sure && spans.length === 0 ? label : "other"));
  if (!labels.every((label) => REMARKS.some((remark) => remark === label))) return null;
  if (labels.includes("yes") && labels.includes("no")) return null;
  return REMARKS.find((remark) => labels.includes(remark)) ?? null;
}
