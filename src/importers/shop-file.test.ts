import { describe, expect, it } from "vitest";
import { readShop } from "./shop-file.ts";

const defaults = { currency: "USD", timeZone: "America/New_York" };
const line = { id: "L1", quantity: 2, unitPrice: "40.00" };
const read = (shop: unknown) => readShop(shop, defaults).map(({ record }) => record);
const orderWith = (fields: object) =>
  read({ orders: [{ id: "A-17", currency: "USD", status: "delivered", lines: [line], ...fields }] })[0];

describe("readShop", () => {
  it("leaves absent and null fields out", () => {
    expect(orderWith({ customerId: null, payments: null })).toStrictEqual({
      id: "A-17",
      currency: "USD",
      status: "delivered",
      lines: [{ id: "L1", quantity: 2, unitPrice: 4000 }],
    });
  });

  it("counts minor units in the order's own currency", () => {
    expect(orderWith({ currency: "jpy", lines: undefined, total: 500 })).toMatchObject({ currency: "JPY", total: 500 });
  });

  it("prices products and balances in the default currency unless they name one", () => {
    const [customer, product] = read({
      customers: [{ id: 7, paymentMethods: [{ id: "g", type: "gift_card", balance: "17.00" }] }],
      products: [{ id: "P1", currency: "KWD", variants: [{ id: "V1", price: "1.5" }] }],
    });
    expect(customer).toMatchObject({ id: "7", paymentMethods: [{ balance: 1700, currency: "USD" }] });
    expect(product).toMatchObject({ currency: "KWD", variants: [{ price: 1500 }] });
  });

  it("takes a date alone as that day in the shop's zone", () => {
    expect(orderWith({ shippedAt: "2026-05-20" })).toMatchObject({ shippedAt: "2026-05-20T04:00:00.000Z" });
  });

  it.each([
    ["Completed", "delivered"],
    ["CANCELED", "cancelled"],
  ])("reads the status %s as %s", (status, expected) => {
    expect(orderWith({ status })).toMatchObject({ status: expected });
  });

  it("derives an only line's price and an only payment's amount from the total", () => {
    expect(
      orderWith({ lines: [{ id: "L1", quantity: 2 }], shipping: "5", total: "25", payments: [{ id: "p" }] }),
    ).toMatchObject({ lines: [{ unitPrice: 1000 }], payments: [{ type: "card", amount: 2500 }] });
  });

  it("reads whole numbers written as text", () => {
    expect(orderWith({ lines: [{ ...line, quantity: "3", returned: "1" }] })).toMatchObject({
      lines: [{ quantity: 3, returned: 1 }],
    });
  });

  it("tidies the names and labels that rules compare and screens show", () => {
    expect(
      read({ customers: [{ id: "C", name: "\u001b[32mAda\u00a0Park\n", tier: " gold ", flags: ["high_returns "] }] }),
    ).toEqual([{ id: "C", name: "Ada Park", tier: "gold", flags: ["high_returns"] }]);
  });

  it("lets a lost parcel's units be sent again", () => {
    const lines = [{ lineId: "L1", quantity: 2 }];
    expect(() =>
      orderWith({
        shipments: [
          { id: "a", status: "lost", lines },
          { id: "b", lines },
        ],
      }),
    ).not.toThrow();
  });

  it.each([
    [{ colour: "red" }, ': unknown field "colour"'],
    [{ currency: null }, ".currency is required"],
    [{ id: "A-17", lines: [{ unitPrice: 1 }] }, ".lines[0].id is required"],
    [{ status: "lost" }, ".status: expected one of"],
    [{ lines: [] }, ': needs either "lines" or a "total"'],
    [{ lines: [{ id: "L1" }] }, ".lines[0].unitPrice is required"],
    [{ lines: [{ ...line, unitPrice: "-1" }] }, ".lines[0].unitPrice: must not be negative"],
    [{ lines: [{ ...line, unitPrice: "1.005" }] }, ".lines[0].unitPrice: the amount 1.005 has more decimal places"],
    [{ lines: [{ ...line, discount: "80.01" }] }, ".lines[0].discount: 80.01 is more than"],
    [{ lines: [{ ...line, returned: 3 }] }, ".lines[0].returned: 3 returned"],
    [{ lines: [line, line] }, '.lines[1]: the id "L1" is already used'],
    [{ discount: "81" }, ".discount: 81.00 is more than the price of the goods"],
    [{ total: "70" }, ".total: is 70.00, but"],
    [{ placedAt: "05/06/2026" }, '.placedAt: "05/06/2026" is not an ISO 8601 time'],
    [{ payments: [{ id: "a", amount: 1 }, { id: "b" }] }, ".payments[1].amount is required"],
    [{ payments: [{ id: "a", amount: 5, refunded: 6 }] }, ".payments[0].refunded: 6.00 is more than the payment"],
    [{ shipments: [{ id: "s", lines: [{ lineId: "L9" }] }] }, ".shipments[0].lines[0].lineId: the order has no line"],
    [{ shipments: [{ id: "s", lines: [{ lineId: "L1", quantity: 3 }] }] }, ".shipments[0].lines[0].quantity: 3 of"],
  ])("refuses %j by its place", (fields, message) => {
    expect(() => orderWith(fields)).toThrow(`orders[0] (A-17)${message}`);
  });

  it("refuses an unknown list, a repeated record and a variant of two products", () => {
    expect(() => read({ order: [] })).toThrow('unknown field "order"');
    expect(() => read({ customers: [{ id: "C" }, { id: "C" }] })).toThrow('customers[1]: the id "C"');
    const variants = [{ id: "V" }];
    expect(() =>
      read({
        products: [
          { id: "P", variants },
          { id: "Q", variants },
        ],
      }),
    ).toThrow("products[1] (Q).variants[0]");
  });
});
