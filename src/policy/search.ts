import MiniSearch from "minisearch";
import { sumOf, unique, uniqueBy } from "../base/lists.ts";
import { likelyWords } from "../base/typos.ts";
import { isStopWord, type Term, termsOf, VOCABULARY_WORDS, wordsIn } from "./search-terms.ts";

export interface Searchable {
  title: string;
  text: string;
}

/** A cosine similarity below this is no match, unless the section shares words with the question as well. */
export const SIMILARITY_FLOOR = 0.45;

const DEFAULT_LIMIT = 3;
const TITLE_BOOST = 2;
const OWN_WORD_WEIGHT = 0.3;
const ROLE_WEIGHTS = { subject: 2, topic: 1, aspect: 1 };
/** The usual constant of reciprocal rank fusion. */
const FUSION_DAMPING = 60;

interface Index {
  engine: MiniSearch;
  keysBySection: Set<string>[];
  keys: Set<string>;
  words: Set<string>;
}

interface Hit {
  position: number;
  score: number;
}

const indexes = new WeakMap<readonly Searchable[], Index>();

function keysIn(text: string): string[] {
  return termsOf(wordsIn(text)).flatMap((term) => [term.key, ...term.stems]);
}

function buildIndex(sections: readonly Searchable[]): Index {
  const keyed = sections.map(({ title, text }) => ({ title: keysIn(title), text: keysIn(text) }));
  const engine = new MiniSearch({
    fields: ["title", "text"],
    tokenize: (keys) => keys.split(" "),
    processTerm: (key) => key,
  });
  engine.addAll(keyed.map(({ title, text }, id) => ({ id, title: title.join(" "), text: text.join(" ") })));
  const written = sections.flatMap(({ title, text }) => wordsIn(`${title} ${text}`));
  return {
    engine,
    keysBySection: keyed.map(({ title, text }) => new Set([...title, ...text])),
    keys: new Set(keyed.flatMap(({ title, text }) => [...title, ...text])),
    words: new Set([...VOCABULARY_WORDS, "policy", "order", ...written.filter((word) => !isStopWord(word))]),
  };
}

/** The terms of each sentence, with mistyped words put right. */
function sentencesOf(query: string, index: Index): Term[][] {
  const respell = (word: string): string => {
    const known =
      index.words.has(word) || termsOf([word]).every((term) => term.inVocabulary || index.keys.has(term.key));
    return known ? word : (likelyWords(word, index.words)[0] ?? word);
  };
  const spellings = new Map(unique(wordsIn(query)).map((word) => [word, respell(word)]));
  return query.split(/[.?!\n]+/).map((sentence) => {
    const words = wordsIn(sentence).map((word) => spellings.get(word) ?? word);
    return uniqueBy(termsOf(words), (term) => term.key);
  });
}

/** The terms of which a section must hold one to answer the sentence: none when the policy is silent on its subject. */
function anchorsOf(terms: readonly Term[], index: Index): Term[] {
  const subjects = terms.filter((term) => term.role === "subject");
  const topics = terms.filter((term) => term.role === "topic");
  const weigh = (found: boolean): number =>
    sumOf(subjects, (term) => (index.keys.has(term.key) !== found ? 0 : term.inVocabulary ? 2 : 1));
  if (subjects.length > 0) return weigh(true) > weigh(false) || weigh(true) > 2 ? [...subjects, ...topics] : [];
  return topics.length > 0 ? topics : terms.filter((term) => term.inVocabulary || !/\d/.test(term.key));
}

function rankByWords(index: Index, query: string): Hit[] {
  const answered = sentencesOf(query, index)
    .map((terms) => ({ terms, anchors: anchorsOf(terms, index) }))
    .filter(({ anchors }) => anchors.length > 0);
  const anchors = unique(answered.flatMap((sentence) => sentence.anchors.map((term) => term.key)));
  const weights = new Map<string, number>();
  for (const term of answered.flatMap((sentence) => sentence.terms)) {
    for (const stem of term.stems) weights.set(stem, OWN_WORD_WEIGHT);
    weights.set(term.key, ROLE_WEIGHTS[term.role]);
  }
  // One search a term, because MiniSearch multiplies a score by the number of terms matched, which rewards length.
  const scores = new Map<number, number>();
  for (const [key, weight] of weights) {
    for (const { id, score } of index.engine.search(key, { boost: { title: TITLE_BOOST } })) {
      scores.set(id, (scores.get(id) ?? 0) + weight * score);
    }
  }
  const hits = [...scores].map(([position, score]) => ({ position, score }));
  return bestFirst(hits.filter(({ position }) => anchors.some((key) => index.keysBySection[position]?.has(key))));
}

function bestFirst(hits: readonly Hit[]): Hit[] {
  return hits.toSorted((a, b) => b.score - a.score || a.position - b.position);
}

function fuse(byWords: readonly Hit[], similarities: readonly number[]): Hit[] {
  const matched = new Set(byWords.map((hit) => hit.position));
  const byMeaning = similarities
    .map((score, position) => ({ position, score }))
    .filter(({ position, score }) => score >= SIMILARITY_FLOOR || matched.has(position));
  const scores = new Map<number, number>();
  for (const ranking of [byWords, bestFirst(byMeaning)]) {
    for (const [rank, { position }] of ranking.entries()) {
      scores.set(position, (scores.get(position) ?? 0) + 1 / (FUSION_DAMPING + rank + 1));
    }
  }
  return bestFirst([...scores].map(([position, score]) => ({ position, score })));
}

/**
 * The sections that answer a question, best first, or none when the policy is silent on it. With `similarities`, the
 * question's cosine similarity to each section, the rankings by words and by meaning are fused.
 */
export function searchSections<S extends Searchable>(
  sections: readonly S[],
  query: string,
  options: { limit?: number; similarities?: readonly number[] } = {},
): { section: S; score: number }[] {
  const { limit = DEFAULT_LIMIT, similarities } = options;
  if (similarities && similarities.length !== sections.length) {
    throw new Error(`${similarities.length} similarities were given for ${sections.length} sections`);
  }
  const index = indexes.get(sections) ?? buildIndex(sections);
  indexes.set(sections, index);
  const byWords = rankByWords(index, query);
  return (similarities ? fuse(byWords, similarities) : byWords).slice(0, limit).flatMap(({ position, score }) => {
    const section = sections[position];
    return section ? [{ section, score }] : [];
  });
}
