import { ACTING_INTENTS, type Intent } from "../../../shop/vocabulary.ts";
import type { Reading } from "../../reading.ts";
import type { Span } from "../facts/span.ts";
import { topicOf, withAntecedent } from "./antecedents.ts";
import { classifier, type Prediction } from "./classifier.ts";
import { type Clause, splitClauses } from "./clauses.ts";
import type { Label } from "./model.ts";
import { findRefusal } from "./refusals.ts";
import { mentions, symbols, type Token } from "./tokens.ts";

/** One clause, and what it does. */
export interface Statement extends Prediction {
  start: number;
  end: number;
  /** With pronouns resolved, and without whatever is refused. */
  tokens: readonly Token[];
  spans: Span[];
  /** The label can be taken as read. */
  sure: boolean;
  withdraws: Reading["withdraws"];
}

/** A wrong action costs more than a wrong answer, so it takes more confidence. */
export const CONFIDENCE_TO_ACT = 0.7;
export const CONFIDENCE_TO_ANSWER = 0.5;

/** However the weights add up, nothing is done unless some word names it. */
const NAMED_BY: Partial<Record<Label, ReadonlySet<string>>> = {
  refund: symbols("REFUND REFUNDED BACK MONEY CREDIT OWE"),
  return: symbols("RETURN RETURNED BACK"),
  exchange: symbols("EXCHANGE EXCHANGED CHANGE SIZE INSTEAD INSTEAD_OF ANOTHER NEW"),
  cancel_order: symbols("CANCEL CANCELLED STOP REMOVE NOT"),
  change_order: symbols("CHANGE CHANGED ADD REMOVE EXCHANGE INSTEAD INSTEAD_OF ADDRESS ADDRESS_VALUE"),
  cancel_subscription: symbols("SUBSCRIPTION"),
  update_account: symbols("EMAIL PHONE ADDRESS ACCOUNT DETAILS NAME EMAIL_VALUE PHONE_VALUE ADDRESS_VALUE number"),
};

const TAKEN_BACK: [Intent, ReadonlySet<string>][] = [
  ["refund", symbols("REFUND REFUNDED MONEY AMOUNT")],
  ["exchange", symbols("EXCHANGE EXCHANGED")],
  ["return", symbols("RETURN RETURNED BACK")],
  ["cancel_subscription", symbols("SUBSCRIPTION")],
];

export const acts = (label: Label): boolean => (ACTING_INTENTS as readonly Label[]).includes(label);

/** `topic` is what a pronoun stands for until the text names something itself. */
export function readStatements(tokens: readonly Token[], topic?: Token): Statement[] {
  const clauses = splitClauses(tokens);
  let latest = topic ?? topicOf(tokens);
  return clauses.map((clause) => {
    const statement = readStatement(clause, latest);
    const named = topicOf(clause.tokens);
    // "My box subscription is too dear, the last order was poor" is still about the subscription.
    if (named && !(named.symbol === "GOODS" && latest?.symbol === "SUBSCRIPTION")) latest = named;
    return statement;
  });
}

function readStatement(clause: Clause, topic: Token | undefined): Statement {
  let tokens = withAntecedent(clause.tokens, topic);
  let withdraws: Statement["withdraws"] = null;
  let refusedSpans: Span[] = [];
  for (let refusal = findRefusal(tokens); refusal; refusal = findRefusal(tokens)) {
    withdraws ??= clause.conditional ? null : refusedIntent(refusal.refused);
    refusedSpans = [...refusedSpans, ...refusal.refused.flatMap(({ span }) => (span?.kind === "amount" ? span : []))];
    tokens = refusal.rest;
  }
  const prediction: Prediction = tokens.length > 0 ? classifier().classify(tokens) : { label: "other", confidence: 1 };
  const { label, confidence } = prediction;
  const named = NAMED_BY[label];
  const sure = named
    ? confidence >= CONFIDENCE_TO_ACT && mentions(tokens, named) && !clause.conditional
    : confidence >= (label === "withdraw" ? CONFIDENCE_TO_ACT : CONFIDENCE_TO_ANSWER);
  const supposes = clause.conditional && clause.question && acts(label);
  return {
    label: supposes ? "policy_question" : label,
    confidence,
    sure: sure || (supposes && confidence >= CONFIDENCE_TO_ANSWER),
    start: clause.tokens[0]?.start ?? 0,
    end: clause.tokens.at(-1)?.end ?? 0,
    tokens,
    spans: clause.tokens.flatMap(({ span }) => (span && !refusedSpans.includes(span) ? span : [])),
    withdraws: withdraws ?? (label === "withdraw" && sure && !clause.conditional ? namedIntent(clause.tokens) : null),
  };
}

function refusedIntent(refused: readonly Token[]): Statement["withdraws"] {
  const { label, confidence } = classifier().classify(refused);
  if (refused.every(({ symbol }) => !topicOf(refused) && symbol !== "RETURN" && symbol !== "EXCHANGE")) {
    return namedIntent(refused);
  }
  if (acts(label) && confidence >= CONFIDENCE_TO_ANSWER) return label as Intent;
  const named = namedIntent(refused);
  return named === "any" ? null : named;
}

function namedIntent(tokens: readonly Token[]): Intent | "any" {
  return TAKEN_BACK.find(([, words]) => mentions(tokens, words))?.[0] ?? "any";
}
