import fc from "fast-check";
import { expect, test } from "vitest";
import { sumOf } from "../../src/base/lists.ts";
import { Rehearsal } from "../../src/evaluation/rehearsal.ts";
import { readShop } from "../../src/importers/shop-file.ts";
import { readLedger } from "../../src/ledger/books.ts";
import { parseAmount } from "../../src/money/amount.ts";
import { NOW } from "../support/shop.ts";
import { orders, permissivePolicy, shopFileOf } from "./orders.ts";

const EXACT = { USD: /^\d+\.\d\d$/, JPY: /^\d+$/, KWD: /^\d+\.\d{3}$/ };

const partialReturns = fc.array(fc.record({ line: fc.nat(2), quantity: fc.integer({ min: 1, max: 3 }) }), {
  maxLength: 5,
});

test("however an order is returned, the refunds add up to exactly what its goods cost", async () => {
  const property = fc.asyncProperty(orders, partialReturns, (order, returns) => {
    const { currency } = order;
    const records = readShop(shopFileOf(order), { currency, timeZone: "UTC" });
    const stage = { policySource: permissivePolicy(currency, "on_approval", "none"), records, now: new Date(NOW) };
    return Rehearsal.run(stage, async (shop) => {
      const giveBack = async (items?: object[]) =>
        (await shop.play({ submit: { intent: "return", orderId: "A-1", items } })).case.decision;
      const decisions = [];
      for (const { line, quantity } of returns)
        decisions.push(await giveBack([{ lineId: order.lines[line % order.lines.length].id, quantity }]));
      decisions.push(await giveBack());
      expect((await giveBack()).outcome).toBe("reject");

      const approved = decisions.flatMap(({ items }) => items).filter(({ outcome }) => outcome === "approve");
      for (const { id, quantity } of order.lines)
        expect(sumOf(approved, (item) => (item.lineId === id ? item.quantity : 0))).toBe(quantity);
      const ledger = await readLedger(shop.engine.store.db, { limit: 1000 });
      for (const { amount } of ledger) expect(amount).toMatch(EXACT[currency]);
      const paidTo = (id: string) =>
        sumOf(ledger, (row) => (row.paymentId === id ? parseAmount(row.amount, currency) : 0));
      expect([paidTo("gift"), paidTo("card")]).toEqual([order.gift, order.goods - order.gift]);
    });
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 40) });
});
