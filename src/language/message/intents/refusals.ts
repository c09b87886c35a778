import { symbols, type Token } from "./tokens.ts";

export interface Refusal {
  /** The action that is not wanted, as it would be asked for: "cancel my subscription". */
  refused: Token[];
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
const RESUMES = symbols("I PLEASE FILLER");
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
  return passiveRefusal(tokens);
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

/** "A refund is not needed." */
function passiveRefusal(tokens: readonly Token[]): Refusal | null {
  const at = tokens.findIndex(
    ({ symbol }, n) => symbol === "NOT" && /^(?:needed|necessary|required|wanted)$/.test(tokens[n + 1]?.word ?? ""),
  );
  const subject = tokens.slice(0, Math.max(at, 0)).filter(({ symbol }) => symbol !== "BE");
  return ACTIONS.has(subject.at(-1)?.symbol ?? "") ? { refused: subject, rest: tokens.slice(at + 2) } : null;
}
