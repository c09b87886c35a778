import { outlineOf, symbols, type Token } from "./tokens.ts";

export interface Refusal {
  /** The action that is not wanted, as it would be asked for: "cancel my subscription". */
  refused: Token[];
  /** A thing is left out of a request, and no action is refused. */
  excludes?: boolean;
  /** What the clause says before and after. */
  rest: Token[];
}

const ACTIONS = symbols("REFUND RETURN EXCHANGE CANCEL CHANGE STOP REMOVE");
const OUTCOMES = symbols("REFUNDED RETURNED EXCHANGED CANCELLED CHANGED BACK");
const BETWEEN = symbols(`WANT ASK to for YOU ME THE MY FILLER PLEASE BE GET GIVE SEND PROCESS TRY going looking after
  interested in about any an FULL AMOUNT HAVE WILL mean meant intend planning expecting expect DO with bother worry think I`);
const THINGS = symbols("it them THIS ORDER GOODS SUBSCRIPTION ADDRESS EMAIL PHONE MONEY anything");
/** After these, "not" reports what has failed to happen: "I can't cancel", "you haven't refunded me". */
const REPORTING = symbols("CAN HAVE STILL WHY IF");
const WISHING = symbols("WANT ASK mean meant intend");
const NEGATORS = symbols("NOT NO_NEED MAYBE no nobody against hardly before almost nearly LATER");
const DETERMINERS = symbols("MY THE ORDER");
const AUXILIARIES = symbols("BE DO HAVE CAN WILL FILLER STILL");
const RESTARTS = /\b(?:I WANT|PLEASE|CAN (?:I|YOU)|HOW|KNOW|let ME|GIVE ME|so|SEND ME)\b/;
const RESUMES = symbols("I PLEASE FILLER");
const NONE_NEEDED = /^(?:is )?(?:needed|necessary|required|wanted)/;
const NOT_NEEDED = /^(?:is |are |will )?not (?:be )?(?:needed|necessary|required|wanted|what)/;
const RULES_OUT = /\b(?:NOT|INSTEAD_OF|except|apart from)(?: for| about| on)?(?: MY| THE)?(?: ORDER)?$/;
const REGRET = /^(?:accidentally|mistakenly|wrongly)$/;
const FURTHEST_ACTION = 8;

/** Finds a "do not", "no need to" or "instead of" that governs an action. This is grammar, so no weight can undo it. */
export function findRefusal(tokens: readonly Token[]): Refusal | null {
  for (const [at, { symbol }] of tokens.entries()) {
    if (symbol !== "NOT" && symbol !== "INSTEAD_OF" && symbol !== "NO_NEED") continue;
    const action = governedAction(tokens, at);
    if (action < 0 || (symbol === "NOT" && reports(tokens, at, action))) continue;
    const resumed = tokens.findIndex(
      (token, n) => n > action + 1 && (token.symbol === "," || (RESUMES.has(token.symbol) && n < tokens.length - 2)),
    );
    const end = resumed < 0 ? tokens.length : resumed;
    const before = tokens.slice(0, at);
    const asksFirst =
      before.some((token) => ACTIONS.has(token.symbol)) && !/^(?:DO|BE|WILL)$/.test(before.at(-1)?.symbol ?? "");
    return { refused: tokens.slice(at + 1, end), rest: [...(asksFirst ? before : []), ...tokens.slice(end)] };
  }
  return passiveRefusal(tokens) ?? exclusion(tokens);
}

function governedAction(tokens: readonly Token[], negation: number): number {
  let passedThing = false;
  for (let at = negation + 1; at <= negation + FURTHEST_ACTION; at += 1) {
    const symbol = tokens[at]?.symbol ?? "";
    // "I don't want it refunded" refuses a refund. "I don't want it refund me" asks for one.
    if (OUTCOMES.has(symbol) || (ACTIONS.has(symbol) && !passedThing)) return at;
    if (THINGS.has(symbol)) passedThing = true;
    else if (!BETWEEN.has(symbol)) break;
  }
  return -1;
}

function reports(tokens: readonly Token[], negation: number, action: number): boolean {
  const before = tokens.slice(Math.max(0, negation - 3), negation);
  const between = tokens.slice(negation + 1, action);
  if (before.some(({ symbol }) => symbol === "WHY" || symbol === "IF")) return true;
  if (between.some(({ symbol, word }) => WISHING.has(symbol) || word === "have" || word === "to")) {
    return before.at(-1)?.symbol === "CAN";
  }
  const auxiliary = before.findLast(({ symbol }) => symbol !== "FILLER" && symbol !== "YOU" && symbol !== "I");
  if (auxiliary?.symbol === "CAN" && before.at(-1) !== auxiliary) return false;
  if (REPORTING.has(auxiliary?.symbol ?? "") || auxiliary?.word === "did" || auxiliary?.word === "does") return true;
  if (between.some(({ symbol }) => symbol === "GET") || before.at(-2)?.symbol === "YOU") return true;
  const outcome = OUTCOMES.has(tokens[action]?.symbol ?? "") && tokens[action]?.symbol !== "BACK";
  return outcome && before.at(-1)?.word !== "should" && before.at(-1)?.word !== "must";
}

/** "A refund is not needed", "no refund necessary". */
function passiveRefusal(tokens: readonly Token[]): Refusal | null {
  for (const [at, { symbol }] of tokens.entries()) {
    if (!ACTIONS.has(symbol)) continue;
    const after = tokens.slice(at + 1, at + 5).map(({ word }) => word);
    const unwanted = tokens[at - 1]?.word === "no" ? NONE_NEEDED : NOT_NEEDED;
    if (!unwanted.test(after.join(" "))) continue;
    const comma = tokens.findLastIndex((token, n) => n < at && token.symbol === ",");
    return { refused: tokens.slice(at, at + 1), rest: tokens.slice(0, Math.max(comma, 0)) };
  }
  return null;
}

/** "Cancel my order, not my subscription." */
function exclusion(tokens: readonly Token[]): Refusal | null {
  const at = tokens.findIndex(
    ({ symbol }, n) =>
      (symbol === "NOT" || symbol === "except") &&
      DETERMINERS.has(tokens[n + 1]?.symbol ?? "") &&
      !AUXILIARIES.has(tokens[n - 1]?.symbol ?? "") &&
      !tokens.slice(n).some((after) => ACTIONS.has(after.symbol) || after.symbol === "SIZE"),
  );
  return at < 0 ? null : { refused: tokens.slice(at + 1), rest: tokens.slice(0, at), excludes: true };
}

/** Whether the id at this position is named only to say that it is the wrong one: "it isn't order 1042". */
export function isRuledOut(tokens: readonly Token[], id: number): boolean {
  return RULES_OUT.test(outlineOf(tokens.slice(Math.max(0, id - 4), id)));
}

/**
 * Whether a negation or a "might" stands before the action, in some wording that `findRefusal` does not know.
 * Such a clause is asked about. "It doesn't fit I want a refund" passes, because the request starts afresh.
 */
export function isHedged(tokens: readonly Token[]): boolean {
  const action = tokens.findIndex(({ symbol }) => ACTIONS.has(symbol) || OUTCOMES.has(symbol));
  // "I accidentally cancelled it" regrets the action.
  if (OUTCOMES.has(tokens[action]?.symbol ?? "") && REGRET.test(tokens[action - 1]?.word ?? "")) return true;
  const negation = tokens.findLastIndex(({ symbol }, at) => at < action && NEGATORS.has(symbol));
  if (negation < 0) return false;
  const wording = (from: number, to: number): string => outlineOf(tokens.slice(Math.max(0, from), to));
  const between = wording(negation + 1, action);
  if (tokens[negation]?.symbol === "MAYBE") return !/\bHOW\b/.test(between);
  if (/\b(?:CAN|WHY)\b/.test(wording(negation - 2, negation + 2))) return false;
  if (/\b(?:TELL|think|say|saying|mean)\b/.test(between)) return true;
  const commands = /^(?:REFUND|RETURN|EXCHANGE|CANCEL) (?:ME|it|them)$/.test(wording(action, action + 2));
  return !RESTARTS.test(between) && !(commands && /\b(?:it|them|THIS|FIT|ARRIVED|ORDER)\b(?!.* to$)/.test(between));
}
