import { matchesOf } from "../../matches.ts";
import type { Place, Span } from "../facts/span.ts";
import type { Lexicon } from "./lexicon.ts";
import type { Speller } from "./spelling.ts";

/** A word, a phrase of the lexicon, a fact or a punctuation mark. */
export interface Token extends Place {
  /** In lower case and spelled out. A fact is its kind in angle brackets. */
  word: string;
  /** The concept, in capitals, or else the word. */
  symbol: string;
  span?: Span;
}

const PIECE = /\p{L}+(?:['’`]\p{L}+)?|[.!?]+|[;,:\n&]|(?<= )[-–—]+(?= )|—/gu;

const FACT_SYMBOLS: Record<Span["kind"], string> = {
  order: "ORDER",
  customer: "CUSTOMER_ID",
  reference: "REFERENCE",
  code: "CODE",
  figure: "FIGURE",
  amount: "AMOUNT",
  date: "DAY",
  link: "SITE",
  email: "EMAIL_VALUE",
  phone: "PHONE_VALUE",
  address: "ADDRESS_VALUE",
};

export function tokenise(text: string, spans: readonly Span[], lexicon: Lexicon, spell: Speller): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  const readWordsUpTo = (limit: number): void => {
    for (const match of matchesOf(text.slice(at, limit), PIECE)) {
      const start = at + match.index;
      for (const word of wordsOf(match[0], spell))
        tokens.push({ word, symbol: word, start, end: start + match[0].length });
    }
  };
  for (const span of spans) {
    readWordsUpTo(span.start);
    const { kind, start, end } = span;
    // The number of a point in a list, as in "1) cancel it 2) refund me", parts two sentences.
    if (kind === "figure" && /^ ?\d\) $/.test(text.slice(Math.max(0, start - 1), end + 2)))
      tokens.push({ word: ".", symbol: ".", start, end: start });
    else tokens.push({ word: `<${kind}>`, symbol: FACT_SYMBOLS[kind], start, end, span });
    at = span.end;
  }
  readWordsUpTo(text.length);
  return withConcepts(tokens, lexicon);
}

function wordsOf(piece: string, spell: Speller): readonly string[] {
  if (/^\p{L}/u.test(piece)) {
    const word = piece.toLowerCase();
    // Without its apostrophe this one is the "id" of "order id".
    if (/^i['’`]d$/.test(word)) return ["i", "would"];
    return spell(/['’`]|(.)\1\1/.test(word) ? word.replace(/['’`]/, "").replace(/(.)\1{2,}/g, "$1$1") : word);
  }
  if (piece.includes("?")) return ["?"];
  if (piece === "&") return ["and"];
  return /^[.!;\n]/.test(piece) ? ["."] : [piece === ":" ? ":" : ","];
}

function withConcepts(words: readonly Token[], { phrases }: Lexicon): Token[] {
  const tokens: Token[] = [];
  let next = 0;
  for (let at = 0, token = words[0]; token; at = next, token = words[at]) {
    const phrase = phrases.get(token.word)?.find((one) => one.words.every((word, n) => words[at + n]?.word === word));
    next = at + (phrase?.words.length ?? 1);
    const end = words[next - 1]?.end ?? token.end;
    tokens.push(phrase ? { word: phrase.words.join(" "), symbol: phrase.concept, start: token.start, end } : token);
  }
  return tokens;
}

/** A set of symbols, written with spaces between them. */
export function symbols(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** The symbols as one string, for a pattern to run over. */
export function outlineOf(tokens: readonly Pick<Token, "symbol">[]): string {
  return tokens.map(({ symbol }) => symbol).join(" ");
}

export function mentions(tokens: readonly Token[], wanted: ReadonlySet<string>): boolean {
  return tokens.some((token) => wanted.has(token.symbol));
}
