import { readLists } from "./assets.ts";

export interface Phrase {
  words: string[];
  concept: string;
}

export interface Lexicon {
  /** By first word, longest first. */
  phrases: Map<string, Phrase[]>;
  /** Contractions and chat spellings, with the words that they stand for. */
  spellings: Map<string, string[]>;
  /** Every word of every phrase. */
  words: Set<string>;
}

export function loadLexicon(): Lexicon {
  const lexicon: Lexicon = { phrases: new Map(), spellings: new Map(), words: new Set() };
  for (const [concept, entries] of readLists("concepts.txt", ",")) {
    for (const entry of entries) {
      // A final "+" stands for the singular and the plural.
      const forms = entry.endsWith("+") ? [entry.slice(0, -1), `${entry.slice(0, -1)}s`] : [entry];
      for (const form of forms) addPhrase(lexicon, { words: form.split(" "), concept });
    }
  }
  for (const phrases of lexicon.phrases.values()) phrases.sort((a, b) => b.words.length - a.words.length);
  for (const [meant, written] of readLists("spellings.txt", ",")) {
    for (const form of written) lexicon.spellings.set(form, meant.split(" "));
  }
  return lexicon;
}

function addPhrase({ phrases, words }: Lexicon, phrase: Phrase): void {
  const [first = ""] = phrase.words;
  phrases.set(first, [...(phrases.get(first) ?? []), phrase]);
  for (const word of phrase.words) words.add(word);
}
