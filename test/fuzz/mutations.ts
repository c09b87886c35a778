import fc from "fast-check";
import { InputError } from "../../src/base/errors.ts";

/** Pieces that mean something to one parser or another. */
const PIECES = [
  ...`" ' , ; : . - # $ € % @ \\ / < > & * ! ? | = { } [ ] ( ) {{ }} \`\`\` --- 0 -1 1e999 NaN null true 9999999999999999999999
    0.001 1.249,90 2026-02-30 __proto__ constructor toString &a *a !!set =?utf-8?B? not and İ ß ẞ ﬃ ٣ 中 😀`.split(
    /\s+/,
  ),
  ...["\n", "\r", "\r\n", "\n\n", "\t", " ", "\0", "\ufeff", "\u202e", "\u2028", "\u0301", "\ud800"],
];

const edit = fc.record({
  kind: fc.constantFrom("insert", "replace", "replace value", "delete", "repeat", "move", "cut"),
  at: fc.noBias(fc.nat(1_000_000)),
  length: fc.integer({ min: 1, max: 40 }),
  piece: fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 4 }, fc.string({ unit: "binary", maxLength: 4 })),
});

type Edit = typeof edit extends fc.Arbitrary<infer Value> ? Value : never;

function apply(text: string, { kind, at, length, piece }: Edit): string {
  const start = at % (text.length + 1);
  const [before, rest] = [text.slice(0, start), text.slice(start)];
  const [stretch, after] = [rest.slice(0, length), rest.slice(length)];
  return {
    insert: before + piece + rest,
    replace: before + piece + rest.slice(1),
    // This leaves the syntax whole, so that the checks behind it are reached.
    "replace value": before + rest.replace(/(?<=[:,] ?"?)[\w.]+/, () => piece),
    delete: before + after,
    repeat: before + stretch.repeat(3) + after,
    move: before + after + stretch,
    cut: before,
  }[kind];
}

/** One of some good inputs, with a few slips in it. */
export function mutationsOf(inputs: readonly string[]): fc.Arbitrary<string> {
  return fc
    .tuple(fc.constantFrom(...inputs), fc.array(edit, { minLength: 1, maxLength: 4 }))
    .map(([text, edits]) => edits.reduce(apply, text));
}

/** The words of some good inputs and awkward pieces, in any order. */
export function jumblesOf(inputs: readonly string[]): fc.Arbitrary<string> {
  const words = fc.constantFrom(...inputs.flatMap((text) => text.split(" ")), ...PIECES);
  return fc.array(words, { maxLength: 20 }).map((picked) => picked.join(" "));
}

export function textsLike(inputs: readonly string[]): fc.Arbitrary<string> {
  return fc.oneof({ arbitrary: mutationsOf(inputs), weight: 4 }, jumblesOf(inputs), fc.string({ unit: "binary" }));
}

/** `FUZZ_SEED` and `FUZZ_TIMES` turn the quick, fixed run into a long search. */
export function runs(count: number): { seed: number; numRuns: number } {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: count * Number(process.env.FUZZ_TIMES ?? 1) };
}

/** What `read` gives, or nothing if it refuses the input. Any other error is a bug, and is thrown on. */
export async function unlessRefused<T>(read: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError && error.message) return undefined;
    throw error;
  }
}
