import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatAmount, LARGEST_AMOUNT, parseAmount, showAmount } from "./amount.ts";

describe("parseAmount", () => {
  it.each([
    ["49.99", "USD", 4999],
    ["5", "USD", 500],
    ["0.1", "USD", 10],
    ["1.500", "USD", 150],
    [19.99, "USD", 1999],
    [1.1, "EUR", 110],
    ["500", "JPY", 500],
    ["12.5", "KWD", 12_500],
  ])("reads %s %s as %i minor units", (text, currency, minor) => {
    expect(parseAmount(text, currency)).toBe(minor);
  });

  it.each([
    ["1.005", "USD", "more decimal places than the 2 that USD has"],
    ["0.5", "JPY", "more decimal places than the 0 that JPY has"],
    ["-1", "USD", "is negative"],
    ["1e3", "USD", "is not an amount"],
    ["1,200", "USD", "is not an amount"],
    ["", "USD", "is not an amount"],
    ["10000000000", "USD", "over the limit of 9999999999.99"],
    ["1", "XYZ", "not an ISO 4217 currency code"],
  ])("refuses %j in %s, naming the cause", (text, currency, cause) => {
    expect(() => parseAmount(text, currency)).toThrow(cause);
  });

  it("reads back every amount that is formatted", () => {
    const amounts = fc.integer({ min: 0, max: LARGEST_AMOUNT });
    fc.assert(
      fc.property(amounts, fc.constantFrom("USD", "JPY", "KWD", "CLF"), (amount, currency) => {
        expect(parseAmount(formatAmount(amount, currency), currency)).toBe(amount);
      }),
      { seed: 1 },
    );
  });
});

describe("showAmount", () => {
  it.each([
    [5, "USD", "$0.05"],
    [-250, "GBP", "-£2.50"],
    [500, "JPY", "¥500"],
    [12_500, "KWD", "KWD 12.500"],
  ])("writes %i of %s as %s", (amount, currency, shown) => {
    expect(showAmount(amount, currency)).toBe(shown);
  });
});
