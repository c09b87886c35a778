import fc from "fast-check";
import { expect, test } from "vitest";
import { sumOf } from "../../src/base/lists.ts";
import { Rehearsal } from "../../src/evaluation/rehearsal.ts";
import { readShop } from "../../src/importers/shop-file.ts";
import { verifyAudit } from "../../src/ledger/audit-trail.ts";
import { getBooks } from "../../src/ledger/books.ts";
import { parseAmount } from "../../src/money/amount.ts";
import { getRecord } from "../../src/store/records.ts";
import { NOW } from "../support/shop.ts";
import { happen, histories, type World } from "./events.ts";
import { GOODWILL_CAP, nothingElsewhere, orders, permissivePolicy, shopFileOf } from "./orders.ts";

const total = (sums: { amount: number }[]) => sumOf(sums, ({ amount }) => amount);

/** Sums the ledger's own rows, without the code that works out what is refundable. */
async function tally({ shop, order }: World) {
  const { db } = shop.engine.store;
  const { entries, claims, remedies } = await getBooks(db, "A-1");
  const payouts = entries.filter(({ type, kind }) => type !== "charge" && kind !== "goodwill");
  const charges = entries.filter(({ type, status }) => type === "charge" && status === "succeeded");
  const paid = payouts.filter(({ status }) => status === "succeeded");
  const { lines } = await getRecord(db, "order", "A-1");
  const collected = order.card + order.gift + total(charges);
  return { entries, claims, remedies, lines, payouts, paid, collected };
}

type Tally = Awaited<ReturnType<typeof tally>>;

function checkMoney({ order, elsewhere }: World, before: Tally, { entries, payouts, paid, collected }: Tally) {
  for (const { amount } of entries) expect(Number.isSafeInteger(amount) && amount > 0, `${amount}`).toBe(true);
  const goodwill = entries.filter(({ kind }) => kind === "goodwill");
  expect(total(goodwill)).toBeLessThanOrEqual(parseAmount(GOODWILL_CAP, order.currency));
  expect(total(payouts)).toBeLessThanOrEqual(collected);
  const toPayment = (rows: Tally["paid"], id: string) => total(rows.filter(({ paymentId }) => paymentId === id));
  expect(toPayment(payouts, "gift")).toBeLessThanOrEqual(order.gift);

  // Another system can overpay after the fact. Redress answers for what it knew whenever it paid.
  const refunded = total(elsewhere.refunds);
  const disputed = total(elsewhere.disputes.filter(({ status }) => status !== "won"));
  if (total(paid) > total(before.paid)) expect(total(paid) + refunded + disputed).toBeLessThanOrEqual(collected);
  if (toPayment(paid, "card") > toPayment(before.paid, "card"))
    expect(toPayment(paid, "card") + refunded).toBeLessThanOrEqual(order.card);
}

function checkUnits({ order, elsewhere }: World, before: Tally, after: Tally) {
  // Units that are swapped before shipping move to a line whose id extends the old one.
  const unitsOf = (rows: { lineId?: string; quantity: number }[], id: string) =>
    sumOf(rows, ({ lineId, quantity }) => (lineId?.startsWith(id) ? quantity : 0));
  const onOrder = after.lines.map(({ id, quantity }) => ({ lineId: id, quantity }));
  for (const { id, quantity } of order.lines) {
    const taken = unitsOf(after.claims, id);
    const known = id === "L1" && taken > unitsOf(before.claims, id) ? elsewhere.returned : 0;
    expect(taken + known, `units taken of ${id}`).toBeLessThanOrEqual(quantity);
    expect(unitsOf(onOrder, id), `units on ${id}`).toBe(quantity);
  }
}

test("no mix of remedies, receipts, expiries, disputes and imports returns more than was bought or paid", async () => {
  const granted = new Set<string>();
  const policies = fc.tuple(fc.constantFrom("on_receipt", "on_approval"), fc.constantFrom("none", "reviewer"));
  const property = fc.asyncProperty(orders, policies, histories, (order, [settle, gate], history) => {
    const { currency } = order;
    const records = readShop(shopFileOf(order), { currency, timeZone: "UTC" });
    const stage = { policySource: permissivePolicy(currency, settle, gate), records, now: new Date(NOW) };
    return Rehearsal.run(stage, async (shop) => {
      const world = { order, shop, elsewhere: nothingElsewhere(), caseIds: [] };
      let before = await tally(world);
      for (const event of history) {
        await happen(world, event);
        const after = await tally(world);
        checkMoney(world, before, after);
        checkUnits(world, before, after);
        for (const remedy of after.remedies) granted.add(remedy);
        before = after;
      }
      expect(await verifyAudit(shop.engine.store.db)).toMatchObject({ ok: true });
    });
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 80) });

  const onAnOrder =
    "cancellation exchange goodwill item_change payment_change price_adjustment refund replacement return shipping";
  expect([...granted].sort().join(" "), "the remedies that the histories reached").toBe(onAnOrder);
});
