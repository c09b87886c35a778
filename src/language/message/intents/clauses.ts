import { symbols, type Token } from "./tokens.ts";

export interface Clause {
  tokens: Token[];
  /** The clause holds only if something else happens: "if it doesn't fit, I'll return it". */
  conditional: boolean;
  question: boolean;
}

const LONGEST_CLAUSE = 40;
const JOINERS = symbols(", and but so also then BECAUSE OTHERWISE or");
const OPENERS = symbols(`I YOU it they PLEASE CAN WILL DO WHERE WHEN WHAT HOW WHY HOW_LONG WANT NOT NEVERMIND THANKS
  REFUND RETURN EXCHANGE CANCEL CHANGE SEND GIVE TRACK CHECK TELL STOP REMOVE ADD KEEP TALK IF also FILLER BE HAVE`);
const CONDITIONS = symbols("IF OTHERWISE");
const ASKS_WHETHER = symbols("KNOW CHECK TELL ASK see");
const QUESTION_WORDS = symbols("CAN WILL DO WHAT HOW WHEN HOW_LONG BE");
const CANCELLED_TOGETHER = symbols("ORDER SUBSCRIPTION");
/** What the shop checks for itself before acting, so that "if it hasn't shipped, cancel it" is a real request. */
const SHOP_CHECKS = symbols("SHIPPED STOCK ELIGIBLE");

/** Cuts at the end of each sentence, and wherever a conjunction or comma is followed by the start of a new clause. */
export function splitClauses(tokens: readonly Token[]): Clause[] {
  return splitSentences(tokens).flatMap((sentence) => {
    let supposing = false;
    return splitSentence(sentence).map((part) => {
      const conditional = supposing || isConditional(part);
      // A condition that opens a clause governs the rest of the sentence.
      supposing ||= conditional && part.slice(0, 3).some(({ symbol }) => CONDITIONS.has(symbol));
      const question = sentence.at(-1)?.symbol === "?" || QUESTION_WORDS.has(part[0]?.symbol ?? "");
      return { tokens: part, conditional, question };
    });
  });
}

function splitSentences(tokens: readonly Token[]): Token[][] {
  const sentences: Token[][] = [];
  let sentence: Token[] = [];
  for (const [at, token] of tokens.entries()) {
    const last = sentence.at(-1);
    const stop = token.symbol === "." || token.symbol === "?";
    // Neither "order no. 12" nor a value on the line below its label ends a sentence.
    if (stop && (!last || last.symbol === ":" || (last.word.endsWith("no") && tokens[at + 1]?.span))) continue;
    sentence.push(token);
    if (stop) {
      sentences.push(sentence);
      sentence = [];
    }
  }
  return sentence.length > 0 ? [...sentences, sentence] : sentences;
}

function splitSentence(sentence: readonly Token[]): Token[][] {
  const parts: Token[][] = [];
  let part: Token[] = [];
  for (const [at, token] of sentence.entries()) {
    const repeated = token.symbol === "and" ? sharedVerb(part, sentence.slice(at + 1, at + 4)) : undefined;
    const full = part.length >= LONGEST_CLAUSE && !part.slice(-5).some(({ symbol }) => symbol === "NOT");
    if (repeated || full || (startsClause(sentence, at) && part.some(({ symbol }) => !JOINERS.has(symbol)))) {
      parts.push(part);
      part = [];
    }
    part.push(token);
    if (repeated) part.push({ ...repeated, start: token.end, end: token.end });
  }
  return [...parts, part];
}

function startsClause(sentence: readonly Token[], at: number): boolean {
  const [symbol = "", next = "", third = ""] = sentence.slice(at, at + 3).map((token) => token.symbol);
  if (symbol === "BECAUSE" || symbol === "OTHERWISE" || symbol === "but") return true;
  if (!JOINERS.has(symbol) || (symbol === "or" && next !== "I")) return false;
  if (next === "IF" && symbol === ",") return false;
  if (next === "MY" || next === "THE" || next === "THIS") {
    return sentence.slice(at + 3, at + 6).some((token) => token.symbol === "BE" || token.symbol === "HAVE");
  }
  return OPENERS.has(next) || (JOINERS.has(next) && OPENERS.has(third));
}

/** In "cancel my order and my subscription" one verb makes two requests. */
function sharedVerb(part: readonly Token[], following: readonly Token[]): Token | undefined {
  const second = following.find(({ symbol }) => !["MY", "THE", "also"].includes(symbol))?.symbol ?? "";
  if (!CANCELLED_TOGETHER.has(second) || part.some(({ symbol }) => symbol === second || symbol === "NOT"))
    return undefined;
  return part.find(({ symbol }) => symbol === "CANCEL");
}

function isConditional(part: readonly Token[]): boolean {
  return part.some(({ symbol }, at) => {
    if (!CONDITIONS.has(symbol)) return false;
    if (part.slice(Math.max(0, at - 2), at).some((before) => ASKS_WHETHER.has(before.symbol))) return false;
    return symbol === "OTHERWISE" || !part.slice(at, at + 7).some((after) => SHOP_CHECKS.has(after.symbol));
  });
}
