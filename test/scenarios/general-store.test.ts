import { expect, test } from "vitest";
import { getRecord } from "../../src/store/records.ts";
import { openShop } from "../support/shop.ts";

const [PENDING, PROCESSING, DELIVERED] = ["G-201", "G-207", "G-301"];
const ADDRESS = { line1: "12 Harbour Road", city: "Leeds" };

const open = () => openShop({ preset: "general-store" });
const request = (intent: string, orderId?: string, more = {}) => ({ customerId: "C1", intent, orderId, ...more });
const swap = (lineId: string, exchangeFor: string, paymentMethodId = "card-1") => ({
  items: [{ lineId, exchangeFor }],
  paymentMethodId,
});
const cancel = (orderId: string, reason = "changed_mind") => request("cancel_order", orderId, { reason });
const payWith = (paymentMethodId: string) => request("change_order", PENDING, { changes: { paymentMethodId } });

test.each([
  ["a cancellation on a change of mind", cancel(PENDING), ["refund 102.00 card-1"]],
  ["a cancellation of a mistake", cancel(PENDING, "ordered_by_mistake"), ["refund 102.00 card-1"]],
  ["a return after 56 days, with no reason", request("return", DELIVERED), ["refund 102.00 card-1"]],
  ["a return to a gift card", request("return", DELIVERED, { paymentMethodId: "gift-1" }), ["refund 102.00 gift-1"]],
  ["a cheaper item", request("change_order", PENDING, swap("L1", "enamel", "paypal-1")), ["refund 5.50 paypal-1"]],
  ["a dearer exchange", request("exchange", DELIVERED, swap("L2", "RUG-LARGE")), ["charge 25.00 card-1"]],
  ["a change of payment method", payWith("paypal-1"), ["charge 102.00 paypal-1", "refund 102.00 card-1"]],
  ["a change of delivery address", request("change_order", PENDING, { changes: { address: ADDRESS } }), []],
])("%s is carried out at once", async (_name, asked, rows) => {
  const shop = await open();
  expect(await shop.submit(asked)).toMatchObject({
    status: "resolved",
    decision: { outcome: "approve", gate: "none" },
  });
  expect((await shop.ledger()).map(({ type, amount, methodId }) => `${type} ${amount} ${methodId}`)).toEqual(rows);
});

test.each([
  ["a cancellation for another reason", cancel(PENDING, "other")],
  ["a cancellation in processing", cancel(PROCESSING)],
  ["a change after delivery", request("change_order", DELIVERED, swap("L1", "enamel"))],
  ["a return before delivery", request("return", PENDING)],
  ["an exchange before delivery", request("exchange", PENDING, swap("L1", "enamel"))],
  ["a return of what never came", request("return", DELIVERED, { reason: "not_received" })],
  ["a return to another method", request("return", DELIVERED, { paymentMethodId: "paypal-1" })],
  ["a swap for what is out of stock", request("exchange", DELIVERED, swap("L1", "copper"))],
  ["a swap for another product", request("exchange", DELIVERED, swap("L1", "RUG-LARGE"))],
  ["a swap for the same variant", request("change_order", PENDING, swap("L1", "steel"))],
  ["a difference on somebody else's card", request("exchange", DELIVERED, swap("L2", "large", "card-2"))],
  ["a difference that the gift card does not cover", request("exchange", DELIVERED, swap("L2", "large", "gift-1"))],
  ["a payment that the gift card does not cover", payWith("gift-1")],
  ["a change to the same payment method", payWith("card-1")],
  ["money back on goods that are kept", request("refund", DELIVERED, { amount: "5.00" })],
  ["a change of email address", request("update_account", undefined, { changes: { email: "new@example.com" } })],
  ["a subscription's cancellation", request("cancel_subscription")],
])("%s is rejected", async (_name, asked) => {
  expect(await (await open()).submit(asked)).toMatchObject({
    status: "resolved",
    decision: { outcome: "reject", gate: "none" },
    actions: [],
  });
});

test.each([
  ["a change of items", request("change_order", PENDING, swap("L1", "enamel")), cancel(PENDING)],
  ["a change of items", request("change_order", PENDING, swap("L1", "enamel")), payWith("paypal-1")],
  ["an exchange", request("exchange", DELIVERED, swap("L1", "enamel")), request("return", DELIVERED)],
  [
    "a return",
    request("return", DELIVERED, { items: [{ lineId: "L1" }] }),
    request("exchange", DELIVERED, swap("L2", "large")),
  ],
])("%s locks the order", async (_name, first, second) => {
  const shop = await open();
  expect((await shop.submit(first)).decision.outcome).toBe("approve");
  const { decision } = await shop.submit(second);
  expect([decision.outcome, decision.citations[0]?.ruleId]).toEqual(["reject", "locked"]);
});

test("a cancellation after a change of payment method refunds the new one", async () => {
  const shop = await open();
  for (const asked of [payWith("paypal-1"), cancel(PENDING)]) await shop.submit(asked);
  expect((await shop.ledger()).slice(2)).toMatchObject([{ type: "refund", amount: "102.00", methodId: "paypal-1" }]);
});

test("a cancellation with no reason is asked for one", async () => {
  expect((await (await open()).submit(request("cancel_order", PENDING))).status).toBe("awaiting_customer");
});

test("a customer changes their own address", async () => {
  const shop = await open();
  await shop.submit(request("update_account", undefined, { changes: { address: ADDRESS } }));
  expect((await getRecord(shop.engine.store.db, "customer", "C1"))?.address).toEqual(ADDRESS);
});
