import { expect, it } from "vitest";
import type { Correction } from "../correction.ts";
import { describeCorrection } from "./describe-correction.ts";

it.each<[Correction, string]>([
  [{ kind: "percent", percent: 90 }, "Refund 90%."],
  [{ kind: "percent", percent: 60, item: "coat" }, "Refund 60% for the coat."],
  [{ kind: "amount", amount: "45" }, "Refund $45.00."],
  [{ kind: "amount", amount: "500", currency: "JPY" }, "Refund ¥500."],
  [{ kind: "amount", amount: "1.005" }, "Refund USD 1.005."],
  [{ kind: "fee", percent: 0 }, "Waive the fees."],
  [{ kind: "fee", amount: "5" }, "Deduct a fee of $5.00."],
  [{ kind: "goodwill", amount: "0" }, "Give no goodwill credit."],
  [{ kind: "exception", about: "window" }, "Make an exception on the window."],
  [{ kind: "stock", stock: 0, variant: "L" }, "The stock of L is 0."],
  [{ kind: "delivery_date", date: "2026-05-03" }, "The order was delivered on 3 May 2026."],
  [{ kind: "condition", condition: "used", item: "L2" }, "Treat L2 as used."],
  [{ kind: "remedy", remedy: "replacement" }, "Send a replacement for the goods."],
  [
    { kind: "items", items: [{ lineId: "L1", quantity: 2 }, { lineId: "L3" }] },
    "The request covers only 2 of line L1 and line L3.",
  ],
])("puts %j in one plain sentence", (correction, expected) => {
  expect(describeCorrection(correction, "USD")).toBe(expected);
});
