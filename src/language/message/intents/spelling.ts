import { remembering } from "../../../base/remembering.ts";
import { likelyWords } from "../../../base/typos.ts";
import type { Lexicon } from "./lexicon.ts";

/** Gives the words that a written word stands for: itself, its correction, or the two that were run together. */
export type Speller = (written: string) => readonly string[];

const MOST_REMEMBERED = 20_000;
const LONGEST_CORRECTED = 24;
const MOST_SLIPS = 2;
const JOINING_WORDS = new Set("i a an my me to the of for is it do can you not".split(" "));

/** Expands contractions and corrects nothing. */
export function literalSpeller({ spellings }: Lexicon): Speller {
  return (written) => spellings.get(written) ?? [written];
}

/** Corrects towards the lexicon and `vocabulary`. A real word is left alone, so "cancer" is not taken for "cancel". */
export function createSpeller(
  lexicon: Lexicon,
  vocabulary: ReadonlySet<string>,
  isReal: (word: string) => boolean,
): Speller {
  // By first letter and length: the words that one so written could be a slip for.
  const alike = new Map<string, string[]>();
  for (const word of new Set([...lexicon.words, ...vocabulary])) {
    for (let length = word.length - MOST_SLIPS; length <= word.length + MOST_SLIPS; length += 1) {
      const key = word.charAt(0) + length;
      const group = alike.get(key) ?? [];
      alike.set(key, group);
      group.push(word);
    }
  }
  const isKnown = (word: string): boolean => vocabulary.has(word) || lexicon.words.has(word);

  const correct = (written: string): readonly string[] => {
    if (isReal(written))
      return [written.endsWith("s") && isKnown(written.slice(0, -1)) ? written.slice(0, -1) : written];
    const candidates = likelyWords(written, alike.get(written.charAt(0) + written.length) ?? []);
    const apart = splitRunTogether(written, lexicon);
    const [nearest] = candidates;
    if (apart && (!nearest || Math.abs(nearest.length - written.length) > 1)) return apart;
    if (nearest) return [nearest];
    // A stray key before a word is the one slip that changes its first letter and leaves it recognisable.
    return [written.length > 5 && lexicon.phrases.has(written.slice(1)) ? written.slice(1) : written];
  };

  const corrected = remembering(correct, MOST_REMEMBERED);

  return (written) => {
    const listed = lexicon.spellings.get(written);
    if (listed) return listed;
    if (written.length < 4 || written.length > LONGEST_CORRECTED || isKnown(written)) return [written];
    return corrected(written);
  };
}

function splitRunTogether(written: string, { phrases, spellings }: Lexicon): string[] | null {
  const isLong = (word: string): boolean => word.length > 3 && (phrases.has(word) || spellings.has(word));
  for (let cut = 1; cut < written.length; cut += 1) {
    const parts = [written.slice(0, cut), written.slice(cut)];
    if (parts.some(isLong) && parts.every((part) => isLong(part) || JOINING_WORDS.has(part))) {
      return parts.flatMap((part) => spellings.get(part) ?? part);
    }
  }
  return null;
}
