import { UPDATE_ORDER } from "../api/mutations.ts";
import { cannot } from "../api/trouble.ts";
import { sentParcels } from "../records/order.ts";
import { addressInputOf, isAt } from "./addresses.ts";
import { type Handler, orderFor } from "./errand.ts";
import { findOnOrder, send } from "./sending.ts";

export const addressChange: Handler = {
  async perform(errand) {
    const order = await orderFor(errand);
    if (order.cancelledAt) throw cannot(`Order ${order.name} has been cancelled in Shopify. Call this off.`);
    // Shopify would take the new address, and the parcel would still go to the old one.
    if (sentParcels(order).length > 0 || order.displayFulfillmentStatus === "IN_PROGRESS")
      throw cannot(
        `Order ${order.name} is being packed or has shipped, in whole or part. Ask the warehouse or the carrier to redirect it, then mark this as done or call it off.`,
      );
    const shippingAddress = addressInputOf(errand.task.changes?.address ?? {}, order.shippingAddress);
    await send(errand, UPDATE_ORDER, { input: { id: order.id, shippingAddress } });
    return { status: "succeeded", providerRef: order.id };
  },

  find: findOnOrder((order, { task }) =>
    isAt(order.shippingAddress, task.changes?.address ?? {})
      ? { status: "succeeded", providerRef: order.id }
      : undefined,
  ),
};
