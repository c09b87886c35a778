import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LARGEST_AMOUNT } from "./amount.ts";
import { percentOf, prorate, shareOfUnits } from "./prorate.ts";

const amounts = fc.integer({ min: 0, max: LARGEST_AMOUNT });

describe("prorate", () => {
  it("gives the odd unit to the largest remainder, and on a tie to the earlier share", () => {
    expect(prorate(10, [1, 2])).toEqual([3, 7]);
    expect(prorate(100, [1, 1, 1])).toEqual([34, 33, 33]);
  });

  it("gives nothing to a weight of zero, unless all are zero", () => {
    expect(prorate(5, [0, 3, 3])).toEqual([0, 3, 2]);
    expect(prorate(5, [0, 0])).toEqual([3, 2]);
  });

  it("adds up to the total, with each share within one unit of its exact part", () => {
    const weightLists = fc.array(fc.integer({ min: 1, max: LARGEST_AMOUNT }), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(amounts, weightLists, (total, weights) => {
        const shares = prorate(total, weights);
        const whole = weights.reduce((sum, weight) => sum + BigInt(weight), 0n);
        expect(shares.reduce((sum, share) => sum + share)).toBe(total);
        for (const [index, share] of shares.entries()) {
          expect([0n, 1n]).toContain(BigInt(share) - (BigInt(total) * BigInt(weights[index])) / whole);
        }
      }),
      { seed: 1 },
    );
  });
});

describe("shareOfUnits", () => {
  it("gives odd minor units to the earliest", () => {
    expect([0, 1, 2, 3].map((count) => shareOfUnits(2900, count, 3))).toEqual([0, 967, 1934, 2900]);
  });

  it("splits a charge as it splits a refund", () => {
    expect(shareOfUnits(-2900, 1, 3)).toBe(-967);
  });
});

describe("percentOf", () => {
  it.each([
    [1005, 90, 905],
    [1, 49.99, 0],
    [10_000, 8.1, 810],
    [LARGEST_AMOUNT, 100, LARGEST_AMOUNT],
  ])("takes %i at %d%% as %i, rounding a half up", (amount, percent, result) => {
    expect(percentOf(amount, percent)).toBe(result);
  });
});
