const SHORTEST_FOR_ONE_SLIP = 5;
const SHORTEST_FOR_TWO_SLIPS = 9;

/** Whether `slips` letters added, dropped, changed or swapped with a neighbour turn one word into the other. */
function withinSlips(a: string, b: string, slips: number): boolean {
  if (a === b) return true;
  if (slips === 0 || Math.abs(a.length - b.length) > slips) return false;
  let at = 0;
  while (a[at] === b[at]) at += 1;
  const restAfter = (skipA: number, skipB: number): boolean =>
    withinSlips(a.slice(at + skipA), b.slice(at + skipB), slips - 1);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return restAfter(1, 1) || restAfter(1, 0) || restAfter(0, 1) || (swapped && restAfter(2, 2));
}

function lettersOf(word: string): string {
  return [...word].sort().join("");
}

/**
 * Whether `written` could be a mistyping of `word`. The first letter must be right, and a short word may only have
 * two letters swapped, because nearly any other slip in it spells another word.
 */
export function isTypoOf(written: string, word: string): boolean {
  if (written[0] !== word[0] || Math.abs(written.length - word.length) > 2 || /\d/.test(written + word)) return false;
  const length = Math.max(written.length, word.length);
  if (length >= SHORTEST_FOR_ONE_SLIP) return withinSlips(written, word, length >= SHORTEST_FOR_TWO_SLIPS ? 2 : 1);
  return length === 4 && withinSlips(written, word, 1) && lettersOf(written) === lettersOf(word);
}

/** The words that `written` could be a mistyping of, keeping only the nearest. */
export function likelyWords(written: string, words: Iterable<string>): string[] {
  const near: string[] = [];
  for (const word of words) if (isTypoOf(written, word)) near.push(word);
  const nearest = near.filter((word) => withinSlips(written, word, 1));
  return nearest.length > 0 ? nearest : near;
}
