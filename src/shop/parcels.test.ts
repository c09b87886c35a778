import { describe, expect, it } from "vitest";
import { portionsByLine } from "./parcels.ts";

const whereAre = (order) =>
  portionsByLine({
    id: "A",
    currency: "USD",
    status: "delivered",
    lines: [{ id: "L1", quantity: 3, unitPrice: 100 }],
    ...order,
  })
    .get("L1")
    .map(({ parcel, quantity }) => `${quantity} ${parcel.status}`);

const holding = (quantity) => [{ lineId: "L1", quantity }];

describe("where a line's units are", () => {
  it.each([
    ["pending", "3 unshipped"],
    ["shipped", "3 shipped"],
    ["delivered", "3 delivered"],
    ["cancelled", "3 cancelled"],
  ])("follows a %s order that lists no shipments", (status, place) => {
    expect(whereAre({ status })).toEqual([place]);
  });

  it("follows shipments over the order's status, and leaves the rest unshipped", () => {
    const shipments = [
      { id: "S1", lines: holding(1), status: "delivered" },
      { id: "S2", lines: holding(1), status: "in_transit" },
    ];
    expect(whereAre({ shipments })).toEqual(["1 delivered", "1 shipped", "1 unshipped"]);
  });

  it("does not count a printed label or a cancelled shipment as sent", () => {
    const shipments = [
      { id: "S1", status: "cancelled" },
      { id: "S2", status: "label_created" },
    ];
    expect(whereAre({ status: "processing", shipments })).toEqual(["3 unshipped"]);
  });

  it("follows the second parcel when lost units are sent again", () => {
    const shipments = [
      { id: "S1", lines: holding(3), status: "lost" },
      { id: "S2", lines: holding(3), status: "delivered" },
    ];
    expect(whereAre({ shipments })).toEqual(["3 delivered"]);
    expect(whereAre({ shipments: shipments.slice(0, 1) })).toEqual(["3 shipped"]);
  });
});
