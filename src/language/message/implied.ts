import type { Intent } from "../../shop/vocabulary.ts";
import type { ReadingOptions } from "../reading.ts";
import {
  asBackground,
  CONFIDENCE_TO_ACT,
  CONFIDENCE_TO_ANSWER,
  isIntent,
  type Statement,
} from "./intents/statements.ts";
import { outlineOf, symbols } from "./intents/tokens.ts";

const BESIDE_AN_ID = symbols(". , : ? MY THE ORDER BE PLEASE");
const LABELLED_DETAIL = /^(?:NEW )?(?:EMAIL|PHONE|ADDRESS) : ./;
/** "It is bigger" and "I want it bigger" point opposite ways, and an exchange would take both for a wish. */
const COMPARATIVE = /^(?:bigger|larger|smaller)$/;

/**
 * Gives an intent to a message that asks only by stating something. None of these can move money by itself: an
 * exchange that names no size leads to a question.
 */
export function withImpliedAsk(statements: Statement[], { expecting }: ReadingOptions): Statement[] {
  if (expecting) return statements.map((one) => (answers(one, expecting) ? asBackground(one) : one));
  const settled = statements.some(
    ({ label, sure, withdraws }) => withdraws || (sure && isIntent(label) && label !== "other"),
  );
  if (!settled && statements.some(reportsOvercharge))
    return statements.map((one) => (reportsOvercharge(one) ? { ...one, label: "complaint", sure: true } : one));
  if (statements.some(({ label, withdraws }) => withdraws || (isIntent(label) && label !== "other"))) return statements;
  const said = statements.filter(({ label }) => label !== "greeting" && label !== "thanks");
  const told = said.filter(({ tokens }) => tokens.some(({ span, symbol }) => !span && !BESIDE_AN_ID.has(symbol)));
  return statements.map((statement) => {
    const label = impliedBy(statement, statement.label === "ordered" ? told : said);
    return label ? { ...statement, label, sure: true } : statement;
  });
}

/** A detail that was asked for belongs to the request under way, and starts no other. */
function answers({ label, spans }: Statement, expecting: string): boolean {
  return (label === "update_account" || label === "change_order") && spans.some(({ kind }) => kind === expecting);
}

/** Whatever the customer wants done about it, this is not a message that asks for nothing. */
function reportsOvercharge({ stated, tokens }: Statement): boolean {
  return stated && tokens.some(({ word }) => word === "overcharged") && !tokens.some(({ symbol }) => symbol === "NOT");
}

function impliedBy({ label, confidence, tokens }: Statement, said: readonly Statement[]): Intent | null {
  if (label === "misfit") {
    return confidence >= CONFIDENCE_TO_ACT && !tokens.some(({ word }) => COMPARATIVE.test(word)) ? "exchange" : null;
  }
  if (said.length > 1) return null;
  if (label === "ordered" && confidence >= CONFIDENCE_TO_ANSWER) return "order_status";
  return LABELLED_DETAIL.test(outlineOf(tokens)) ? "update_account" : null;
}
