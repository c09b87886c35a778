import type { Correction, CorrectionKind } from "../correction.ts";
import type { Said } from "./said.ts";
import { SLOTS, type SlotName } from "./slots.ts";

/** What one phrase contributes to the reading. */
export type Meaning =
  | Correction
  /** The phrase is recognised, and is not enough to act on. */
  | { kind: "question"; question: string }
  /** The phrase ("not 100%") holds only beside a correction of one of these kinds, other than the one it `denies`. */
  | { kind: "needs"; oneOf: readonly CorrectionKind[]; question: string; denies?: Correction }
  /** A figure that does not say what it is a figure for ("make it $20"). */
  | { kind: "loose" };

export interface Phrase {
  pattern: RegExp;
  /** `null` when the words in a slot turn out not to fit it. */
  read: (said: Said) => Meaning[] | null;
}

/** Words between two phrases, which belong to neither. */
export const JOINERS = ", . and but so then plus with because since as".split(" ");
/** Words that end one phrase by beginning the next. */
const OPENERS = "not instead rather minus less without including excluding".split(" ");

const LEAD_IN =
  "[^ no ,] [ok|yes|fine|i think|i reckon|i say|i suggest] [i would [rather]|i will|i want to|i would like to|[i am] (happy|fine|ok) to|it is (fine|ok|best|better) to|better to|let us|(can|could|would) (you|we)|(we|you) [should|can|will|need to|must|could]|go ahead and] [only]";
const SIGN_OFF =
  "[instead|too|as well|anyway|here|this time|[for] this once|(for|on) (this|that) one|in this case|for (her|him|them)|after all|though|only]";

const NOTATION: Record<string, string> = { "(": "(?:", "[": "(?:", ")": ")", "]": ")?", "|": "|", "^": "^" };

/**
 * Compiles a pattern over tokens: `(a|b)` is a choice, `[a]` is optional, `<slot>` captures a value and `^` is the
 * start of the feedback. A phrase must run to the end of its clause, so that no word can be passed over.
 */
export function phrase(notation: string, read: Phrase["read"] | Meaning[]): Phrase {
  let slots = 0;
  const source = `${LEAD_IN} (${notation}) ${SIGN_OFF}`.replace(/<\w+>|[^\s()[\]|<]+|./gs, (piece) => {
    if (piece === "<filler>") return SLOTS.filler;
    if (piece.startsWith("<")) return `(?<${piece.slice(1, -1)}_${slots++}>${SLOTS[piece.slice(1, -1) as SlotName]})`;
    return NOTATION[piece] ?? (piece.trim() && `${piece.replace(/[$.]/, "\\$&")} `);
  });
  const ending = `(?=$|(?:${[...JOINERS, ...OPENERS].join("|").replace(".", "\\.")}) )`;
  return { pattern: new RegExp(source + ending, "dy"), read: Array.isArray(read) ? () => read : read };
}

export function ask(question: string): Meaning[] {
  return [{ kind: "question", question }];
}

export function needs(oneOf: readonly CorrectionKind[], question: string, denies?: Correction): Meaning[] {
  return [{ kind: "needs", oneOf, question, denies }];
}
