import { expect, it } from "vitest";
import { isTypoOf, likelyWords } from "./typos.ts";

it("forgives one slip in a word, and two in a long one", () => {
  expect(isTypoOf("refnud", "refund")).toBe(true);
  expect(isTypoOf("replacmnt", "replacement")).toBe(true);
  expect(isTypoOf("rfnd", "refund")).toBe(false);
});

it("takes short words, other first letters and figures as they are written", () => {
  expect(isTypoOf("cost", "coat")).toBe(false);
  expect(isTypoOf("match", "watch")).toBe(false);
  expect(isTypoOf("a1001", "a1002")).toBe(false);
});

it("offers only the nearest words", () => {
  expect(likelyWords("exeption", ["exemption", "exceptions", "execution"])).toEqual(["exemption"]);
});
