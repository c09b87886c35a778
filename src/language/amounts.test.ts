import { describe, expect, it } from "vitest";
import { findAmounts } from "./amounts.ts";

const read = (text, shop) => findAmounts(text, shop).map(({ amount, currency }) => `${amount} ${currency}`);

describe("findAmounts", () => {
  it.each([
    ["45$", "45.00 USD"],
    ["USD 1,200", "1200.00 USD"],
    ["refund $1,200.5.", "1200.50 USD"],
    ["1.249,90 €", "1249.90 EUR"],
    ["1 249,90 EUR", "1249.90 EUR"],
    ["1.200 €", "1200.00 EUR"],
    ["twenty dollars", "20.00 USD"],
    ["a hundred and twenty-five pounds", "125.00 GBP"],
    ["ten dollars and fifty cents", "10.50 USD"],
    ["10 dollars and 5 cents", "10.05 USD"],
    ["30 bucks", "30.00 USD"],
    ["$0", "0.00 USD"],
    ["$.99", "0.99 USD"],
    ["$2.5k", "2500.00 USD"],
    ["¥500", "500 JPY"],
    ["KWD 12.500", "12.500 KWD"],
    ["Rs. 1,20,000", "120000.00 INR"],
    ["$20 CAD", "20.00 CAD"],
    ["order 1042 $20", "20.00 USD"],
    ["refund - $20", "20.00 USD"],
    ["for $20", "20.00 USD"],
  ])("reads %s", (text, expected) => {
    expect(read(text)).toEqual([expected]);
    expect(findAmounts(text)[0].ambiguous).toBe(false);
  });

  it("takes $ for the shop's currency only where that is written so", () => {
    expect(read("$5", "CAD")).toEqual(["5.00 CAD"]);
    expect(read("$5", "MXN")).toEqual(["5.00 MXN"]);
    expect(read("$5", "EUR")).toEqual(["5.00 USD"]);
  });

  it.each(["-$20", "$-20", "minus 20 dollars"])("keeps the sign of %s", (text) => {
    expect(findAmounts(text)).toMatchObject([{ amount: "-20.00", ambiguous: true }]);
  });

  it.each(["$1.200", "$20-30", "$10.9999", "$1,2,3", "20 or 30 dollars"])("is unsure of %s", (text) => {
    expect(findAmounts(text)[0].ambiguous).toBe(true);
  });

  it.each(["order 1042", "ALL 3 items", "a 5 pound bag", "call 555 0100", "20%", "EUR-1042"])(
    "finds none in %s",
    (text) => expect(findAmounts(text)).toEqual([]),
  );

  it("gives the span with its symbol", () => {
    expect(findAmounts("pay US$ 20 now")).toMatchObject([{ start: 4, end: 10 }]);
  });
});
