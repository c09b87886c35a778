import { expect, test } from "vitest";
import { asking, line, paid, seeThrough, shopOf } from "./support.ts";

const units = (quantity: number, lineId = "L1") => asking("return", { items: [{ lineId, quantity }] });
const refund = (amount: string) => asking("refund", { amount });
const card = (id: string, amount: string, more = {}) => ({ id, type: "card", amount, ...more });

test("one of two units carries half of the discount and half of the tax", async () => {
  const shop = await shopOf({ lines: [line("L1", "Coat", "100.00", { quantity: 2, discount: "20", tax: "18" })] });
  const { decision } = await seeThrough(shop, units(1));
  expect(decision.refund?.working[0]).toBe(
    "Coat: price $100.00 − discount $10.00 + tax $9.00 = $99.00, at 100% = $99.00",
  );
  expect(await paid(shop)).toEqual(["99.00"]);
});

test("an order's discount is shared between its lines by price", async () => {
  const shop = await shopOf({ lines: [line("L1", "Coat", "60.00"), line("L2", "Hat", "40.00")], discount: "10.00" });
  for (const lineId of ["L2", "L1"]) await seeThrough(shop, units(1, lineId));
  expect(await paid(shop)).toEqual(["36.00", "54.00"]);
});

test("units returned one at a time add up to what was paid", async () => {
  const shop = await shopOf({ lines: [line("L1", "Mug", "10.00", { quantity: 3 })], discount: "1.00" });
  for (const quantity of [1, 1, 1]) await seeThrough(shop, units(quantity));
  expect(await paid(shop)).toEqual(["9.67", "9.67", "9.66"]);
});

test("tax that the price includes is not added again", async () => {
  const lines = [line("L1", "Mug", "23.90", { quantity: 10, tax: "29.88" })];
  const shop = await shopOf({ lines, discount: "59.75", taxIncluded: true });
  await seeThrough(shop, asking("return"));
  expect(await paid(shop)).toEqual(["179.25"]);
});

test("no more units come back than were bought", async () => {
  const shop = await shopOf({ lines: [line("L1", "Mug", "10.00", { quantity: 5 })] });
  for (const quantity of [2, 3]) await seeThrough(shop, units(quantity));
  expect((await seeThrough(shop, units(1))).decision.outcome).toBe("reject");
  expect(await paid(shop)).toEqual(["20.00", "30.00"]);
});

test.each([
  ["JPY", "500", "unused", "500"],
  ["KWD", "12.500", "opened", "11.250"],
])(
  "%s keeps its own digits, and goes to a person as the limits are in dollars",
  async (currency, price, condition, amount) => {
    const shop = await shopOf({ currency, lines: [line("L1", "Mug", price)] });
    expect(await shop.submit(asking("return", { condition }))).toMatchObject({
      status: "awaiting_review",
      decision: { refund: { amount, currency } },
    });
  },
);

test("a gift card and a card each get back their own part", async () => {
  const payments = [card("card", "60.00"), { id: "gift", type: "gift_card", amount: "30.00" }];
  const shop = await shopOf({ lines: [line("L1", "Coat", "90.00")], payments });
  await seeThrough(shop, asking("return"));
  expect(await shop.ledger()).toMatchObject([
    { paymentId: "gift", amount: "30.00", status: "succeeded" },
    { paymentId: "card", amount: "60.00", status: "succeeded" },
  ]);
});

test("a refund fills what is left of each payment in order", async () => {
  const shop = await shopOf({ payments: [card("first", "50.00", { refunded: "10.00" }), card("second", "50.00")] });
  await seeThrough(shop, refund("45.00"));
  expect(await shop.ledger()).toMatchObject([
    { paymentId: "first", amount: "40.00", status: "succeeded" },
    { paymentId: "second", amount: "5.00", status: "succeeded" },
  ]);
});

test("a return never pays more than was collected", async () => {
  const lines = [line("L1", "Coat", "70.00"), line("L2", "Hat", "50.00")];
  const shop = await shopOf({ lines, payments: [card("card", "100.00")] });
  await seeThrough(shop, asking("return"));
  expect(await paid(shop)).toEqual(["100.00"]);
});

test("of two refunds that cannot both fit and are approved at once, one is paid and the other says why not", async () => {
  const shop = await shopOf();
  const waiting = [await shop.submit(refund("60.00")), await shop.submit(refund("60.00"))];
  const results = await Promise.all(waiting.map(({ id }) => shop.tryReview(id, { verdict: "approve" })));
  expect(results.filter((result) => "refused" in result)).toEqual([
    { refused: "stale", message: expect.stringContaining("the most that can be refunded, $40.00") },
  ]);
  expect(await paid(shop)).toEqual(["60.00"]);
});

test("a second small refund on an order needs a reviewer", async () => {
  const shop = await shopOf({ lines: [line("L1", "Tent", "450.00")] });
  expect((await shop.submit(refund("45.00"))).decision.gate).toBe("none");
  expect((await shop.submit(refund("45.00"))).decision.gate).toBe("reviewer");
  expect(await paid(shop)).toEqual(["45.00"]);
});

test.each([
  ["2026-06-01T02:00:00Z", "approve", "delivered 30 days ago"],
  ["2026-06-01T04:00:00Z", "reject", "Delivered 31 days ago; the limit is 30"],
])("the window counts days in the shop's zone: at %s the outcome is %s", async (now, outcome, reason) => {
  const shop = await shopOf({ placedAt: "2026-04-28", deliveredAt: "2026-05-01" }, {}, { now });
  expect((await shop.submit(asking("return"))).decision).toMatchObject({
    outcome,
    reason: expect.stringContaining(reason),
  });
});
