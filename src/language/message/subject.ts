import { asBackground, isIntent, type Statement } from "./intents/statements.ts";
import { mentions, symbols } from "./intents/tokens.ts";

const REPLY = /^(?:re|aw|sv|fwd?) ?:/i;
const CONTENT = symbols("GOOD");
const DISCONTENT = symbols("NOT BROKEN WRONG FIT ANGRY LATE LOST TROUBLE MIND but");
const NOT = symbols("NOT");

/**
 * A subject such as "Refund request" is the ask only when the body tells the story and asks for nothing itself.
 * A reply's subject is left over from an earlier message. Either way its facts count.
 */
export function weighSubject(subject: string, heading: Statement[], body: readonly Statement[]): Statement[] {
  const asks = !REPLY.test(subject) && body.every(leavesTheAskOpen) && !isContent(body);
  return asks ? heading : heading.map(asBackground);
}

function leavesTheAskOpen({ label, sure, tokens, withdraws }: Statement): boolean {
  if (withdraws) return false;
  if (!sure || !isIntent(label) || label === "other" || label === "complaint") return true;
  return label === "order_status" && mentions(tokens, NOT);
}

function isContent(body: readonly Statement[]): boolean {
  const says = (words: ReadonlySet<string>): boolean => body.some(({ tokens }) => mentions(tokens, words));
  const onlyThanks = body.length > 0 && body.every(({ label }) => label === "thanks" || label === "greeting");
  return (onlyThanks || says(CONTENT)) && !says(DISCONTENT);
}
