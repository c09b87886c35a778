import { expect, test } from "vitest";
import { runDueWork } from "../../src/cases/due-work.ts";
import { PATIENT_ATTEMPTS } from "../../src/ledger/outcomes.ts";
import type { Refund } from "../support/stripe-account.ts";
import { errorReply, SERVER_ERROR } from "../support/stripe-api.ts";
import { NO_INTERFERENCE } from "../support/stripe-server.ts";
import { CARD, IN_FLIGHT_MS, openStripeShop } from "./stripe-shop.ts";

const HOUR_MS = 3_600_000;
const DECLINED = errorReply(400, "charge_not_refundable", "This charge cannot be refunded.");

async function declined() {
  const shop = await openStripeShop();
  shop.onWrites(1, (_request, pass) => pass(() => DECLINED));
  const { id, status } = await shop.refund("20.00");
  expect(status).toBe("needs_attention");
  return { ...shop, id };
}

test("a retry after a refusal uses a new key, since Stripe would repeat the refusal", async () => {
  const shop = await declined();
  expect((await shop.intervene("retry", shop.id)).status).toBe("resolved");
  expect(shop.amounts()).toEqual(["2000 succeeded"]);
});

test("calling off a failed refund frees its money", async () => {
  const shop = await declined();
  expect(await shop.intervene("cancel", shop.id)).toMatchObject({ status: "resolved", message: { sent: false } });
  expect(await shop.order("A-1")).toMatchObject({ reserved: "0.00", refundable: "100.00" });
});

test.each(["before", "after"])("a refund by hand in the dashboard counts once, with its webhook %s", async (when) => {
  const shop = await declined();
  const byHand = shop.account.refund("pi_1", 2000);
  if (when === "before") await shop.deliverEvents();
  expect(await shop.intervene("done", shop.id)).toMatchObject({ status: "resolved", message: { sent: true } });
  await shop.deliverEvents();
  expect((await shop.order("A-1")).refunded).toBe("20.00");
  expect(await shop.ledger()).toMatchObject([{ provider: "by_hand", providerRef: byHand.id }]);

  shop.account.settle(byHand, "failed");
  await shop.deliverEvents();
  expect((await shop.case(shop.id)).status).toBe("needs_attention");
  expect((await shop.intervene("retry", shop.id)).status).toBe("resolved");
  expect((await shop.order("A-1")).refunded).toBe("20.00");
});

test("an earlier dashboard refund of the same sum is not taken for the one done by hand", async () => {
  const shop = await openStripeShop();
  shop.account.refund("pi_1", 2000);
  shop.onWrites(1, () => DECLINED);
  await shop.intervene("done", (await shop.refund("20.00")).id);
  await shop.deliverEvents();
  expect((await shop.order("A-1")).refunded).toBe("40.00");
});

test("a refund paid by hand during an outage is not sent when Stripe comes back", async () => {
  const shop = await openStripeShop();
  shop.server.interfere = () => SERVER_ERROR;
  const { id } = await shop.refund("20.00");
  for (let tries = 1; tries < PATIENT_ATTEMPTS; tries += 1) await shop.pass(HOUR_MS);
  expect((await shop.case(id)).status).toBe("needs_attention");
  shop.account.refund("pi_1", 2000);
  shop.server.interfere = NO_INTERFERENCE;
  await shop.pass(HOUR_MS);
  expect((await shop.case(id)).actions[0]?.problem).toContain("$20.00 was refunded outside Redress");
  await shop.intervene("done", id);
  expect(shop.amounts()).toEqual(["2000 succeeded"]);
  expect((await shop.order("A-1")).refunded).toBe("20.00");
});

test.each([
  ["lands", "resolved"],
  ["never lands", "needs_attention"],
])("an action cannot fail while an earlier request is out, which then %s", async (fate, status) => {
  const shop = await openStripeShop();
  let land = (): unknown => undefined;
  shop.onWrites(1, (_request, pass) => {
    land = pass;
    return SERVER_ERROR;
  });
  const { id } = await shop.refund("20.00");
  const dispute = shop.account.dispute("pi_1", 10_000);
  await shop.pass(5000);
  expect((await shop.case(id)).actions).toMatchObject([{ status: "unknown" }]);
  expect(await shop.tryTo("cancel", id)).toMatchObject({ refused: "conflict" });
  if (fate === "lands") {
    shop.account.closeDispute(dispute, "won");
    land();
  }
  await shop.pass(IN_FLIGHT_MS);
  expect((await shop.case(id)).status).toBe(status);
});

test("a refund that may be out cannot be called off just because Stripe's key was removed", async () => {
  const shop = await openStripeShop();
  shop.onWrites(1, () => SERVER_ERROR);
  const { id } = await shop.refund("20.00");
  await runDueWork({ ...shop.engine, providers: [], clock: () => new Date(shop.engine.clock().getTime() + HOUR_MS) });
  expect(await shop.case(id)).toMatchObject({ status: "needs_attention", actions: [{ status: "unknown" }] });
  expect(await shop.tryTo("cancel", id)).toMatchObject({ refused: "conflict" });
});

test("a second tender that is out is followed up after the first fails, and what a person saw goes stale", async () => {
  const payments = [
    { ...CARD, amount: "10.00" },
    { ...CARD, id: "pay2", amount: "90.00", providerRef: "pi_2" },
  ];
  const shop = await openStripeShop({ order: { payments } });
  shop.account.pay("pi_2", 9000);
  shop.account.firstStatus = () => (shop.account.refunds.length === 0 ? "succeeded" : "pending");
  const { id, version } = await shop.refund("25.00");
  const [first, second] = shop.account.refunds as [Refund, Refund];
  shop.account.settle(first, "failed");
  await shop.deliverEvents();
  expect(await shop.tryTo("done", id, version)).toMatchObject({ refused: "stale" });
  shop.account.settle(second, "succeeded");
  await shop.pass(HOUR_MS);
  expect((await shop.case(id)).actions).toMatchObject([{ status: "failed" }, { status: "succeeded" }]);
});
