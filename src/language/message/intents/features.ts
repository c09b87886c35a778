import { symbols, type Token } from "./tokens.ts";

const UNKNOWN = "UNKNOWN";

const PAIR_REACH = 7;
const SILENT = symbols(". , : ? THE MY PLEASE FILLER");
const COURTESIES = symbols("HELLO THANKS SORRY and but so also then YES");
const VERBS = symbols("CANCEL CHANGE RETURN EXCHANGE REFUND TRACK REMOVE ADD WHERE CHECK STOP WANT");
const BEFORE_OBJECT = symbols("to of for on about ME NEW BE OLD an UNKNOWN COLOUR FIGURE");

const DETERMINERS = symbols("MY THE THIS");
const NAMED_THINGS = symbols("GOODS SUBSCRIPTION ORDER");
const IN_A_NAME = symbols("GOODS COLOUR FIGURE ELSEWHERE");
const BETWEEN_NAMES =
  symbols(`. , : ? of for on in to from with at by about and or but so as it they them that out off up
  than then also one ones rest no`);
const LONGEST_NAME = 4;

const isConcept = (symbol: string): boolean => symbol.charCodeAt(0) >= 65 && symbol.charCodeAt(0) <= 90;

/**
 * Describes a clause by its words, its concepts, their neighbours and their order. Words that training never saw
 * share one symbol, so "cancel my flugelhorn" is judged like other requests to cancel something unheard of.
 */
export function featuresOf(tokens: readonly Token[], isKnown: (word: string) => boolean): string[] {
  const features = new Set<string>();
  const sequence: string[] = [];
  for (const { word, symbol } of withoutNames(tokens)) {
    const known = isConcept(symbol) || SILENT.has(symbol) || isKnown(word);
    if (known && symbol !== "." && symbol !== ",") features.add(word);
    const kept = known ? symbol : UNKNOWN;
    const opening = sequence.length === 0 && COURTESIES.has(kept);
    if (opening) features.add(kept);
    else if (!SILENT.has(kept) && kept !== sequence.at(-1)) sequence.push(kept);
  }
  features.add(`length ${Math.min(sequence.length, 5)}`);
  features.add(`^ ${sequence[0]} ${sequence[1] ?? "$"}`);
  features.add(`${sequence.at(-1)} $`);
  const concepts: string[] = [];
  for (const [at, symbol] of sequence.entries()) {
    features.add(`${sequence[at - 1] ?? "^"} ${symbol}`);
    if (!isConcept(symbol)) continue;
    features.add(symbol);
    if (symbol === UNKNOWN) continue;
    for (const earlier of concepts) features.add(`${earlier}..${symbol}`);
    if (concepts.push(symbol) > PAIR_REACH) concepts.shift();
    if (VERBS.has(symbol)) features.add(`${symbol}>${objectOf(sequence, at)}`);
  }
  return [...features];
}

/** "My Sock club subscription" asks what "my subscription" does, whatever the shop calls its products. */
function withoutNames(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  let next = 0;
  for (const [at, token] of tokens.entries()) {
    if (at < next) continue;
    kept.push(token);
    if (DETERMINERS.has(token.symbol)) next = namedThing(tokens, at + 1);
  }
  return kept;
}

/** The position of the noun that ends a name, or `start` if no name starts there. */
function namedThing(tokens: readonly Token[], start: number): number {
  let noun = start;
  for (let at = start; at <= start + LONGEST_NAME; at += 1) {
    const symbol = tokens[at]?.symbol ?? ".";
    if (NAMED_THINGS.has(symbol)) noun = at;
    if (isConcept(symbol) ? !IN_A_NAME.has(symbol) : BETWEEN_NAMES.has(symbol)) break;
  }
  return noun;
}

function objectOf(sequence: readonly string[], verbAt: number): string {
  const following = sequence.slice(verbAt + 1, verbAt + 5);
  return following.find((symbol) => !BEFORE_OBJECT.has(symbol)) ?? following.at(-1) ?? "$";
}
