import { describe, expect, it } from "vitest";
import { type DecimalMark, readAmount } from "./numbers.ts";

describe("an export's amount", () => {
  it.each<[string, string, number, DecimalMark?]>([
    ["1,249.90", "USD", 124990],
    ["1.249,90 €", "EUR", 124990],
    ["1\u202f249,90", "EUR", 124990],
    ["CHF 1’249.90", "CHF", 124990],
    ["1,24,900.00", "INR", 12490000],
    ["($5.00)", "USD", -500],
    ["−5", "USD", -500],
    ["1.2E+3", "USD", 120000],
    ["12.5000", "USD", 1250],
    ["1,200", "JPY", 1200],
    ["12.500", "KWD", 12500],
    ["1.200", "EUR", 120000, ","],
    ["1.200", "EUR", 120, "."],
  ])("%s in %s is %d minor units", (text, currency, minor, mark) =>
    expect(readAmount(text, currency, mark)).toBe(minor),
  );

  it.each([
    ["1,200", "could be 1200 or 1.200"],
    ["0.001", "more decimal places"],
    ["1,2,3", "is not a number"],
    ["10%", "is not an amount in USD"],
    ["£5", "is not an amount in USD"],
  ])("%s is refused", (text, cause) => expect(() => readAmount(text, "USD", undefined)).toThrow(cause));
});
