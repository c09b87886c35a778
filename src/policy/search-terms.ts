import { stemmer } from "stemmer";
import { CONCEPTS, PASSED_OVER, POINTING_WORDS, type Role, STOP_WORDS } from "./search-vocabulary.ts";

/** A word or phrase that carries meaning. */
export interface Term {
  /** The concept's name behind a `#`, or else the word's stem. */
  key: string;
  /** The stems as written, which let a section in the writer's own words rank above one in synonyms. */
  stems: string[];
  role: Role;
  inVocabulary: boolean;
}

const LONGEST_WORD = 40;
const LONGEST_PHRASE = 3;

export function wordsIn(text: string): string[] {
  const plain = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "");
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => word.length <= LONGEST_WORD);
}

// The stemmer would make "used" the same word as "use".
const stemOf = (word: string): string => (word === "used" ? word : stemmer(word));

const PHRASES = new Map(
  Object.entries(CONCEPTS).flatMap(([name, { role, phrases }]) =>
    phrases.map((phrase) => [wordsIn(phrase).map(stemOf).join(" "), { key: `#${name}`, role }] as const),
  ),
);
const STOP_STEMS = new Set([...STOP_WORDS].map(stemOf));

export const VOCABULARY_WORDS = Object.values(CONCEPTS).flatMap(({ phrases }) => phrases.flatMap(wordsIn));

export function isStopWord(word: string): boolean {
  return word.length < 2 || STOP_STEMS.has(stemOf(word));
}

function phraseAt(
  words: readonly string[],
  stems: readonly string[],
  start: number,
): { term: Term; end: number } | null {
  const taken: string[] = [];
  let longest: { term: Term; end: number } | null = null;
  for (let at = start; at < Math.min(words.length, start + 2 * LONGEST_PHRASE); at += 1) {
    if (at > start && PASSED_OVER.has(words[at] ?? "") && !PHRASES.has([...taken, stems[at]].join(" "))) continue;
    taken.push(stems[at] ?? "");
    const concept = PHRASES.get(taken.join(" "));
    if (concept) {
      const own = taken.filter((stem) => !STOP_STEMS.has(stem));
      longest = { term: { ...concept, stems: own, inVocabulary: true }, end: at + 1 };
    }
  }
  return longest;
}

/** Whether the word names the writer's goods: "my blue kettle", "return a kettle". */
function namesGoods(words: readonly string[], at: number): boolean {
  const [third = "", second = "", first = ""] = [words[at - 3], words[at - 2], words[at - 1]];
  const points = (word: string, before: string): boolean =>
    POINTING_WORDS.has(word) ||
    (/^(a|an|some)$/.test(word) && /^(return|exchange|swap|refund|bought|ordered)$/.test(before));
  return points(first, second) || (!isStopWord(first) && points(second, third));
}

export function termsOf(words: readonly string[]): Term[] {
  const stems = words.map(stemOf);
  const terms: Term[] = [];
  for (let at = 0; at < words.length; ) {
    const word = words[at] ?? "";
    const stem = stems[at] ?? "";
    const phrase = phraseAt(words, stems, at);
    if (phrase) terms.push(phrase.term);
    else if (!isStopWord(word)) {
      const role = /\d/.test(word) || namesGoods(words, at) ? "aspect" : "subject";
      terms.push({ key: stem, stems: [], role, inVocabulary: false });
    }
    at = phrase?.end ?? at + 1;
  }
  return terms;
}
