import { readLists } from "./assets.ts";
import { mentions, symbols, type Token } from "./tokens.ts";

export interface ForeignWords {
  all: ReadonlySet<string>;
  negations: ReadonlySet<string>;
}

const ACTIONS = symbols("REFUND RETURN EXCHANGE CANCEL CHANGE STOP REMOVE ORDER SUBSCRIPTION");
const NEGATION_REACH = 4;
const FEWEST_UNHEARD_OF = 3;
const OTHER_SCRIPT = /[^\0-\u024f\u1e00-\u1eff]/;
/** Scripts that are written without spaces, where a character says about as much as a word. */
const UNSPACED = /[\u0e00-\u0eff\u3040-\u9fff]/;

export function loadForeignWords(): ForeignWords {
  const lists = readLists("foreign.txt", " ");
  return { all: new Set([...lists.values()].flat()), negations: new Set(lists.get("negation")) };
}

/**
 * Whether the words are mostly not English. The classifier would judge such text by its loanwords alone, and take
 * "order 1042 niet cancelen" for a cancellation.
 */
export function isForeign(
  text: string,
  tokens: readonly Token[],
  foreign: ForeignWords,
  isEnglish: (word: string) => boolean,
): boolean {
  let [english, telling, unheardOf] = [0, 0, 0];
  for (const [at, { word, symbol, span, start }] of tokens.entries()) {
    if (span || word < "a") continue;
    const nearby = (): Token[] => tokens.slice(Math.max(0, at - NEGATION_REACH), at + NEGATION_REACH + 1);
    if (foreign.negations.has(word) && mentions(nearby(), ACTIONS)) return true;
    if (word !== symbol) english += 1;
    else if (foreign.all.has(word)) telling += Number(at === 0 || text[start] === word[0]);
    else if (isEnglish(word)) english += 1;
    else if (OTHER_SCRIPT.test(word)) telling += UNSPACED.test(word) ? word.length : 1;
    // With a capital it is likely the name of a person or a product.
    else if (text[start] === word[0]) unheardOf += 1;
  }
  const strange = telling + unheardOf;
  if (telling > 1) return strange * (telling > 2 ? 2 : 1.5) > english;
  return telling > 0 ? strange >= english : unheardOf >= FEWEST_UNHEARD_OF && unheardOf > english;
}
