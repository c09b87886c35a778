import fc from "fast-check";
import { expect, it } from "vitest";
import { sumOf } from "../../base/lists.ts";
import { billedFor } from "../order-sums.ts";
import { reconcile } from "./reconcile.ts";

const share = fc.integer({ min: 0, max: 100 });
const orders = fc.record({
  lines: fc.array(
    fc.record({
      quantity: fc.integer({ min: 1, max: 9 }),
      unitPrice: fc.integer({ min: 1, max: 50_000 }),
      off: share,
      taxable: fc.boolean(),
    }),
    { minLength: 1, maxLength: 5 },
  ),
  off: share,
  rate: fc.integer({ min: 0, max: 25 }),
  shipping: fc.nat(2000),
  taxIncluded: fc.boolean(),
  repeatsLineDiscounts: fc.boolean(),
});

it("gives parts that add up to the total of any consistent order, however its export states them", () => {
  fc.assert(
    fc.property(orders, (order) => {
      const lines = order.lines.map(({ off, ...line }, index) => ({
        ...line,
        id: `L${index}`,
        discount: Math.floor((line.unitPrice * line.quantity * off) / 100),
      }));
      const goods = sumOf(lines, (line) => line.unitPrice * line.quantity - line.discount);
      const discount = Math.floor((goods * order.off) / 100);
      const tax = Math.floor(((goods - discount) * order.rate) / 100);
      const total = goods - discount + order.shipping + (order.taxIncluded ? 0 : tax);
      const stated = discount + (order.repeatsLineDiscounts ? sumOf(lines, (line) => line.discount) : 0);
      const warnings: string[] = [];
      const sums = reconcile(
        { currency: "USD", lines, discount: stated, shipping: order.shipping, tax, total },
        (kind) => warnings.push(kind),
      );
      expect([billedFor(sums), warnings]).toEqual([total, []]);
    }),
    { numRuns: 1000 },
  );
});
