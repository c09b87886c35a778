import { describe, expect, it } from "vitest";
import { keepEdits, overlayOrder } from "./merge.ts";

const order = (payment = {}, more = {}) => ({
  id: "A",
  currency: "USD",
  status: "delivered",
  lines: [{ id: "L1", quantity: 2, unitPrice: 5000 }],
  payments: [{ id: "P1", type: "card", amount: 10_000, ...payment }],
  ...more,
});

describe("importing an order again", () => {
  it("does not let an older file make money refundable again", () => {
    expect(overlayOrder(order({ refunded: 3000 }), order(), []).payments[0].refunded).toBe(3000);
  });

  it("takes a refunded sum to include what Redress paid", () => {
    const ours = [{ paymentId: "P1", status: "succeeded", amount: 2000 }];
    expect(overlayOrder(order(), order({ refunded: 2500 }), ours).payments[0].refunded).toBe(500);
  });

  it("merges refunds by id", () => {
    const [first, second] = ["R1", "R2"].map((id) => ({ id, amount: 100 }));
    const merged = overlayOrder(order({ refunds: [first] }), order({ refunds: [second, first] }), []);
    expect(merged.payments[0].refunds).toEqual([first, second]);
  });

  it("carries refunds over to a payment that is named differently", () => {
    const merged = overlayOrder(order({ refunded: 3000 }), order({ id: "other" }), []);
    expect(merged.payments).toEqual([{ id: "other", type: "card", amount: 10_000, refunded: 3000 }]);
  });

  it.each([
    ["named otherwise", order({ id: "first" }), "first"],
    ["only assumed", order({}, { payments: undefined }), "payment"],
  ])("counts Redress's refund once when the payment was %s, on every later import too", (_how, earlier, id) => {
    const ours = [{ paymentId: id, status: "succeeded", amount: 4000 }];
    const merged = overlayOrder(earlier, order({ refunded: 4000 }), ours);
    expect(merged.payments).toEqual([{ id, type: "card", amount: 10_000 }]);
    expect(overlayOrder(merged, order({ refunded: 9000 }), ours).payments).toMatchObject([{ id, refunded: 5000 }]);
  });

  it("gives a card's name to the card, when a newer file shows that a gift card paid a part", () => {
    const payments = [
      { id: "P1", type: "gift_card", amount: 3000 },
      { id: "P2", type: "card", amount: 7000 },
    ];
    const ours = [{ paymentId: "payment", status: "succeeded", amount: 4000 }];
    const merged = overlayOrder(order({}, { payments: undefined }), order({}, { payments }), ours);
    expect(merged.payments.map(({ id }) => id)).toEqual(["P1", "payment"]);
  });

  it("remembers returned units and disputes that the file leaves out", () => {
    const disputes = [{ id: "D1", status: "lost" }];
    const earlier = order({}, { disputes, lines: [{ id: "L1", quantity: 2, unitPrice: 5000, returned: 1 }] });
    expect(overlayOrder(earlier, order(), [])).toMatchObject({ disputes, lines: [{ returned: 1 }] });
  });
});

describe("keepEdits", () => {
  it("keeps what Redress changed until the shop changes that field itself", () => {
    const before = { email: "old@example.com", phone: "1" };
    const edited = { email: "new@example.com", phone: "2" };
    expect(keepEdits(before, edited, { ...before, phone: "3" })).toEqual({ email: "new@example.com", phone: "3" });
  });
});
