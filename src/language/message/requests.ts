import { referenceKey } from "../../shop/references.ts";
import { INTENTS, type Intent } from "../../shop/vocabulary.ts";
import { spansOf } from "./facts/span.ts";
import type { Label } from "./intents/model.ts";
import { acts, type Statement } from "./intents/statements.ts";
import { mentions, symbols } from "./intents/tokens.ts";

/** The statements that make up one ask. */
export interface Request {
  intent: Intent;
  confidence: number;
  /** The key of the order that the request itself names. */
  order: string | null;
  /** Those that ask. */
  core: Statement[];
  /** Those that ask, with the ones around them that give the background. */
  statements: Statement[];
}

/** More asks than this in one message are a person's job. */
export const MOST_REQUESTS = 8;

/** What each intent makes redundant on the same order: "return it and refund me" is one ask. */
const ABSORBS: Partial<Record<Intent, readonly Intent[]>> = {
  exchange: ["return", "change_order", "order_status", "complaint"],
  return: ["refund", "order_status", "refund_status", "complaint"],
  cancel_order: ["refund", "order_status", "complaint"],
  refund: ["order_status", "refund_status", "complaint"],
  change_order: ["complaint"],
  cancel_subscription: ["complaint"],
  refund_status: ["order_status"],
  report_fraud: ["complaint", "order_status"],
  human: ["complaint"],
};
const STATUSES: readonly Intent[] = ["order_status", "refund_status"];
const ASKS_OUTRIGHT = symbols("WHERE WHEN TRACK STATUS");
const NAMES_A_POLICY = symbols("POLICY SHIPPING WARRANTY");

export const isIntent = (label: Label): label is Intent => (INTENTS as readonly Label[]).includes(label);

/** Groups a message's statements by what they ask for. It stops once there are too many requests to handle. */
export function groupRequests(statements: readonly Statement[]): Request[] {
  const requests: Request[] = [];
  const owners = new Map<Statement, Request>();
  for (const statement of standing(statements)) {
    const { label: intent, confidence } = statement;
    if (!isIntent(intent)) continue;
    const [named] = spansOf(statement.spans, "order");
    const order = named ? referenceKey(named.value) : null;
    const next: Request = { intent, confidence, order, core: [statement], statements: [] };
    const same = requests.findLast((request) => belongTogether(request, next));
    if (same) merge(same, next);
    else requests.push(next);
    owners.set(statement, same ?? next);
    if (requests.length > MOST_REQUESTS) return requests;
  }
  shareBackground(statements, owners, requests[0]);
  return requests;
}

/** The statements that ask for something, and that no later one takes back. */
function standing(statements: readonly Statement[]): Statement[] {
  const takenBack = new Set<string>();
  const kept: Statement[] = [];
  for (const statement of statements.toReversed()) {
    const { label, sure, withdraws, spans } = statement;
    const orders = spansOf(spans, "order").map(({ value }) => referenceKey(value));
    const scopes = ["", ...orders];
    const dropped =
      acts(label) && scopes.some((scope) => takenBack.has(`${label} ${scope}`) || takenBack.has(`any ${scope}`));
    if (sure && label !== "other" && !dropped) kept.push(statement);
    if (withdraws) takenBack.add(`${withdraws} ${orders[0] ?? ""}`);
  }
  return kept.reverse();
}

function belongTogether(a: Request, b: Request): boolean {
  if (a.order && b.order && a.order !== b.order) return false;
  return a.intent === b.intent || absorbs(a, b) || absorbs(b, a);
}

function absorbs(major: Request, minor: Request): boolean {
  const said = minor.core[0]?.tokens ?? [];
  // "I want to return it. How does that work?" is answered by the return itself.
  if (minor.intent === "policy_question") return acts(major.intent) && !mentions(said, NAMES_A_POLICY);
  if (STATUSES.includes(minor.intent) && mentions(said, ASKS_OUTRIGHT) && minor.order && !major.order) {
    return major.core[0] !== undefined && (minor.core[0]?.start ?? 0) < major.core[0].start;
  }
  return ABSORBS[major.intent]?.includes(minor.intent) ?? false;
}

function merge(into: Request, other: Request): void {
  if (into.intent === other.intent) into.confidence = Math.max(into.confidence, other.confidence);
  else if (absorbs(other, into)) [into.intent, into.confidence] = [other.intent, other.confidence];
  into.order ??= other.order;
  into.core.push(...other.core);
}

/** Background goes with the request before it, unless it names another order, and so leads up to the next. */
function shareBackground(statements: readonly Statement[], owners: Map<Statement, Request>, first?: Request): void {
  let current = first;
  let waiting: Statement[] = [];
  for (const statement of statements) {
    const owner = owners.get(statement);
    const [named] = spansOf(statement.spans, "order");
    const turnsAway = named && current?.order && referenceKey(named.value) !== current.order;
    if (!owner && (turnsAway || waiting.length > 0)) {
      waiting.push(statement);
      continue;
    }
    current = owner ?? current;
    for (const each of [...waiting, statement]) current?.statements.push(each);
    waiting = [];
  }
  for (const each of waiting) current?.statements.push(each);
}
