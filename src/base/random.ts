/** Gives numbers from 0 up to 1. */
export type Random = () => number;

/** The same sequence for the same seed on every machine. Not for secrets. */
export function seededRandom(seed: string): Random {
  let state = 1;
  for (const character of seed) state = (Math.imul(state, 31) + character.charCodeAt(0)) | 0;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
}
