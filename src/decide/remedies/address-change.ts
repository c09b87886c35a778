import { showAddress } from "../../shop/address.ts";
import { ask } from "../findings.ts";
import { onOrder } from "./on-order.ts";
import type { Remedy } from "./remedy.ts";

/** An order goes to another address. */
export const addressChange: Remedy = {
  aboutItems: true,

  propose: onOrder(({ understanding: { changes }, order }) =>
    changes.address
      ? {
          remedy: "address_change",
          currency: order.currency,
          items: [],
          changes: { address: changes.address },
          working: [],
        }
      : ask(
          "No change is named.",
          "What would you like to change: an item, or the delivery address? Tell us the new one.",
        ),
  ),

  reserve: ({ changes }) => [{ type: "change_order", remedy: "address_change", changes }],

  carryOut: ({ changes }, { order }) =>
    order && changes?.address ? { order: { ...order, shippingAddress: changes.address } } : {},

  describe({ changes }) {
    const address = showAddress(changes?.address ?? {});
    return {
      summary: `Send the order to ${address}`,
      template: "change_confirmed",
      fields: { changes: `We have changed the delivery address of your order to ${address}.` },
    };
  },
};
