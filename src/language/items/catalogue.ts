import { remembering } from "../../base/remembering.ts";
import { likelyWords } from "../../base/typos.ts";
import { wholeWord } from "../languages/look-up.ts";
import { wordFiles } from "../languages/word-files.ts";
import { loadDictionary } from "../message/intents/dictionary.ts";
import type { ItemChoice } from "../reading.ts";
import {
  headOfCompound,
  isGoodsWord,
  type Kind,
  kindKey,
  kindsEnding,
  kindsNamed,
  LONGEST_KIND,
} from "./goods-kinds.ts";
import {
  COLOURS,
  CUE_WORDS,
  EVERYDAY_WORDS,
  GOODS_WHEN_PLURAL,
  GRAMMAR_WORDS,
  isKindOfGoods,
  LOOKALIKES,
} from "./item-vocabulary.ts";
import { isSize, keyOfValue, keyOfWords, shortKeysOf } from "./sizes.ts";
import { singular, wordsOf } from "./words.ts";

export interface CatalogueLine {
  choice: ItemChoice;
  /** The words of its name, in the singular. */
  name: readonly string[];
  /** The word that says what it is: "wax" in "Snowboard wax, 100 g". */
  noun: string | undefined;
  /** What it is, by which other words for it are known. */
  kinds: readonly Kind[];
  /** The keys of the options that were bought, and of those that other variants have. */
  owned: Set<string>;
  offered: Set<string>;
}

export interface Catalogue {
  lines: CatalogueLine[];
  byWord: Map<string, CatalogueLine[]>;
  optionKeys: Set<string>;
  /** Shorter forms that fit just one option's key. */
  shortKeys: Map<string, string>;
  /** Runs of three words in names, by which "salt and pepper" is known to be one thing. */
  joins: Set<string>;
}

export interface OptionSpan {
  key: string;
  end: number;
}

const LONGEST_OPTION = 4;
/** Words after the noun that tell of the model or the amount. */
const TRAILING =
  /^(?:pro|max|mini|lite|ultra|xt|gtx|[ivx]{1,3}|kit|bundle|duo|trio|edition|mah|oz|ml|kg|g|lb|mm|cm|ft|inch|pk|pc|ct|count)$/;
/** A pack that is a number of goods and no backpack. */
const MULTIPACK =
  /\b(?:\d+-|(?:\d|1\d|two|three|four|six|twin|multi|value|variety|starter|refill|sample|gift)[ -]?)pack\b|\bpack of \d+/gi;
const SHADES = /^(?:light|dark|pale|bright|deep)$/;
/** A bare figure up to this is more likely a count than a measure. */
export const MOST_COUNTED = 12;

function nameWords(words: readonly string[]): string[] {
  return words.filter((word) => /^[\p{L}\p{N}$]/u.test(word) && !GRAMMAR_WORDS.has(word)).map(singular);
}

/** The words of a name up to the one that says what the thing is. */
function upToNoun(name: string): string[] {
  const [start = ""] = name.replace(MULTIPACK, " ").split(/[:,(|/]| [-–—] | (?:with|for|in) /i);
  const title = nameWords(wordsOf(start));
  // "Chaqueta de montaña" has its noun first, and an English name has it last.
  const isGoods = (word: string): boolean =>
    [...wordFiles().values()].some((file) => {
      const entry = wholeWord(word, file);
      return entry?.wordClass === "goods" && singular(entry.english) !== word;
    });
  const [first = ""] = title;
  if (isGoods(first) && !title.some(isKindOfGoods)) return [first];
  const last = title.findLastIndex((word, at) => {
    if (at > 0 && word !== "set" && kindsNamed(kindKey(title.slice(at - 1, at + 1))).length > 0) return true;
    if (word === "pack") return !isKindOfGoods(title.slice(0, at).findLast((each) => !/\d/.test(each)) ?? "");
    return !/\d/.test(word) && !EVERYDAY_WORDS.has(word) && !COLOURS.has(word) && !isSize(word) && !TRAILING.test(word);
  });
  return title.slice(0, last + 1);
}

/** A shop sells the same products over and over. */
const readName = remembering((name) => {
  const [written, head] = [wordsOf(name), upToNoun(name)];
  const joins = written.map((_word, at) => written.slice(at, at + 3).join(" "));
  return { line: { name: nameWords(written), noun: head.at(-1), kinds: kindsEnding(head) }, joins };
});

function lineOf(choice: ItemChoice): CatalogueLine {
  return {
    choice,
    ...readName(choice.name).line,
    owned: new Set(Object.values(choice.options).map(keyOfValue)),
    offered: new Set([...new Set(choice.alternatives.flatMap(Object.values))].map(keyOfValue)),
  };
}

export function catalogueOf(choices: readonly ItemChoice[]): Catalogue {
  const lines = choices.map(lineOf);
  const byWord = new Map<string, CatalogueLine[]>();
  const joins = new Set<string>();
  for (const line of lines) {
    for (const word of new Set(line.name)) byWord.set(word, [...(byWord.get(word) ?? []), line]);
    for (const join of readName(line.choice.name).joins) joins.add(join);
  }
  const keys = lines.flatMap((line) => [...line.owned, ...line.offered]);
  const optionKeys = new Set(keys.filter((key) => !GRAMMAR_WORDS.has(key)));
  return { lines, byWord, joins, optionKeys, shortKeys: shortKeysAmong(optionKeys) };
}

function shortKeysAmong(keys: ReadonlySet<string>): Map<string, string> {
  const fitting = new Map<string, string | null>();
  for (const key of keys)
    for (const short of new Set(shortKeysOf(key))) fitting.set(short, fitting.has(short) ? null : key);
  return new Map([...fitting].flatMap(([short, key]) => (key && !GRAMMAR_WORDS.has(short) ? [[short, key]] : [])));
}

/** Whether a line's kind goes by this key. Without `loosely`, only words that mean the same count. */
export function isCalled(line: CatalogueLine, key: string, loosely = true): boolean {
  return line.kinds.some((kind) => kind.names.includes(key) || (loosely && kind.looseNames.includes(key)));
}

/** The lines that a word could name: by their own names, and by other words unless it is some line's own noun. */
export function linesNamed(word: string, catalogue: Catalogue): CatalogueLine[] {
  if (GRAMMAR_WORDS.has(word)) return [];
  const one = singular(word);
  const own = catalogue.byWord.get(one) ?? [];
  const describes = catalogue.optionKeys.has(word) || word === "khaki" || GOODS_WHEN_PLURAL.has(word);
  if (describes || own.some((line) => line.noun === one || isCalled(line, one))) return own;
  const head = own.length === 0 ? headOfCompound(one) : undefined;
  const called = catalogue.lines.filter((line) => isCalled(line, one) || (head && line.noun === head));
  return called.length > 0 ? [...new Set([...own, ...called])] : own;
}

/** The longest name for goods, of two words or more, that starts here, and the lines that go by it. */
export function phraseAt(
  words: readonly string[],
  start: number,
  catalogue: Catalogue,
): { end: number; lines: CatalogueLine[] } | null {
  for (let end = Math.min(words.length, start + LONGEST_KIND); end > start + 1; end -= 1) {
    const said = words.slice(start, end);
    if (said.some((word) => GRAMMAR_WORDS.has(word)) && said.join(" ") !== "back pack") continue;
    const key = kindKey(said);
    const joined = catalogue.byWord.get(key);
    if (joined) return { end, lines: joined };
    if (!isGoodsWord(key)) continue;
    const own = catalogue.lines.filter((line) => said.every((word) => line.name.includes(singular(word))));
    return { end, lines: own.length > 0 ? own : catalogue.lines.filter((line) => isCalled(line, key)) };
  }
  return null;
}

/** The option that a shorter form stands for. "The 2" is more likely a count, and "dark blue" is not Light Blue. */
function fullKeyOf(key: string, before: string, { shortKeys }: Catalogue): string | undefined {
  if (SHADES.test(before) || (Number(key) <= MOST_COUNTED && !/^(?:size|an?)$/.test(before))) return undefined;
  return shortKeys.get(key);
}

/** The longest option value that starts here: one of the catalogue's, or any size or colour. */
export function optionAt(words: readonly string[], start: number, catalogue: Catalogue): OptionSpan | null {
  for (let end = Math.min(words.length, start + LONGEST_OPTION); end > start; end -= 1) {
    const key = keyOfWords(words.slice(start, end));
    const full = catalogue.optionKeys.has(key) ? key : fullKeyOf(key, words[start - 1] ?? "", catalogue);
    if (full !== undefined) return { key: full, end };
    if (isSize(key) || COLOURS.has(key)) return { key, end };
  }
  return null;
}

export function respell(words: readonly string[], catalogue: Catalogue): string[] {
  const targets = new Set([
    ...catalogue.byWord.keys(),
    ...catalogue.optionKeys,
    ...catalogue.shortKeys.keys(),
    ...CUE_WORDS,
    "large",
    "small",
  ]);
  const spell = (word: string): string => {
    const one = singular(word);
    const known = [targets, GRAMMAR_WORDS, EVERYDAY_WORDS, LOOKALIKES, COLOURS].some(
      (set) => set.has(word) || set.has(one),
    );
    if (known || isGoodsWord(one) || /^(?:larger|smaller|expect|smell)/.test(word)) return word;
    const [meant, rival] = likelyWords(one, targets);
    // A lease is no leash.
    if (meant !== undefined && !CUE_WORDS.has(meant) && loadDictionary().has(word)) return word;
    if (meant === undefined) return likelyWords(word, targets)[0] ?? word;
    return rival ? word : meant + (one === word || meant.endsWith("s") ? "" : "s");
  };
  const spellings = new Map([...new Set(words)].map((word) => [word, spell(word)]));
  return words.map((word) => spellings.get(word) ?? word);
}
