import { expect, test } from "vitest";
import { shopWith } from "../support/shop.ts";
import type { StripeEvent } from "../support/stripe-account.ts";
import { SERVER_ERROR, signed, WEBHOOK_SECRET } from "../support/stripe-api.ts";
import { CARD, openStripeShop } from "./stripe-shop.ts";

test("a webhook is refused if its signature is wrong, old or missing, or its body has changed", async () => {
  const shop = await openStripeShop();
  shop.account.refund("pi_1", 3000);
  const event = shop.account.events[0] as StripeEvent;
  for (const request of [
    signed(event, "whsec_other"),
    signed(event, WEBHOOK_SECRET, 1_000_000),
    { ...signed(event), headers: new Headers() },
    { ...signed(event), body: Buffer.from("{}") },
  ])
    expect(await shop.webhook(request)).toBe(false);
  expect((await shop.order("A-1")).refunded).toBe("0.00");
  expect(await shop.webhook(signed(event))).toBe(true);
  expect((await shop.order("A-1")).refunded).toBe("30.00");
});

test("an event is checked with Stripe, not believed, and is asked for again if Stripe is down", async () => {
  const shop = await openStripeShop();
  const { id } = await shop.refund("20.00");
  const created = shop.account.events[0] as StripeEvent;
  const untrue = signed({
    ...created,
    type: "refund.failed",
    data: { object: { ...created.data.object, status: "failed" } },
  });
  await shop.webhook(untrue);
  expect((await shop.case(id)).status).toBe("resolved");
  shop.server.interfere = () => SERVER_ERROR;
  await expect(shop.webhook(untrue)).rejects.toThrow("Stripe");
});

test.each(["deliverEvents", "readEvents"] as const)(
  "a refund that fails after success is noticed by %s, and paid again",
  async (hear) => {
    const shop = await openStripeShop();
    await shop.readEvents();
    const { id } = await shop.refund("20.00");
    await shop.passDays(3);
    for (const refund of shop.account.refunds) shop.account.settle(refund, "failed");
    await shop.pass(3_600_000);
    await shop[hear]();
    expect((await shop.case(id)).actions[0]?.problem).toContain("expired or canceled card");
    expect(await shop.order("A-1")).toMatchObject({ refunded: "0.00", reserved: "20.00" });
    await shop.intervene("retry", id);
    await shop[hear]();
    expect((await shop.case(id)).status).toBe("resolved");
    expect(shop.amounts()).toEqual(["2000 failed", "2000 succeeded"]);
    expect(await shop.order("A-1")).toMatchObject({ refunded: "20.00", reserved: "0.00" });
  },
);

test("a dashboard refund counts once beside Redress's own, through imports, until it fails", async () => {
  const shop = await openStripeShop();
  await shop.refund("20.00");
  const outside = shop.account.refund("pi_1", 3000);
  await shop.deliverEvents();
  await shop.refund("10.00");
  await shop.import(shop.file);
  expect(await shop.order("A-1")).toMatchObject({ refunded: "60.00", refundable: "40.00" });
  shop.account.settle(outside, "failed");
  await shop.deliverEvents();
  expect((await shop.order("A-1")).refunded).toBe("30.00");
});

test.each([[{ refunded: "30.00" }], [{ refunds: [{ id: "724", amount: "30.00" }] }]])(
  "a refund that the shop's export also gives, as %j, counts once",
  async (fields) => {
    const shop = await openStripeShop();
    shop.account.refund("pi_1", 3000);
    await shop.deliverEvents();
    await shop.import(shopWith({ payments: [{ ...CARD, ...fields }] }));
    expect((await shop.order("A-1")).refunded).toBe("30.00");
  },
);

test("a refund by Redress that this store has no record of counts against the order", async () => {
  const shop = await openStripeShop();
  shop.account.refund("pi_1", 3000, { redress_action: "ACT-BEFORE-THE-BACKUP" });
  await shop.deliverEvents();
  expect((await shop.order("A-1")).refunded).toBe("30.00");
});

test("a dashboard refund that no webhook told of stops a payout that no longer fits", async () => {
  const shop = await openStripeShop();
  shop.account.refund("pi_1", 9000);
  const stuck = await shop.refund("20.00");
  expect(stuck.actions[0]?.problem).toContain("refunded in another system: $10.00 is left");
  expect(shop.keys()).toEqual([]);
});

test.each([
  ["won", { refundable: "100.00", chargedBack: "0.00" }],
  ["lost", { refundable: "0.00", chargedBack: "100.00" }],
] as const)("a dispute blocks refunds while open, and is counted when %s", async (status, expected) => {
  const shop = await openStripeShop();
  const dispute = shop.account.dispute("pi_1", 10_000);
  const stuck = await shop.refund("20.00");
  expect(stuck.actions[0]?.problem).toContain("a chargeback has come in");
  await shop.intervene("cancel", stuck.id);
  shop.account.closeDispute(dispute, status);
  await shop.deliverEvents();
  expect(await shop.order("A-1")).toMatchObject(expected);
});

test("news from Stripe does not let an older export undo a cancellation", async () => {
  const shop = await openStripeShop({ order: { status: "pending", deliveredAt: undefined } });
  await shop.approve((await shop.submit({ customerId: "C1", intent: "cancel_order", orderId: "A-1" })).id);
  shop.account.dispute("pi_1", 100);
  await shop.deliverEvents();
  await shop.import(shop.file);
  expect(await shop.order("A-1")).toMatchObject({
    status: "cancelled",
    refunded: "100.00",
    disputes: [{ id: "dp_1" }],
  });
});
