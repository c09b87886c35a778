import { showAmount } from "../../money/amount.ts";
import { showAddress } from "../../shop/address.ts";
import { splitOverPayments } from "../../shop/tenders.ts";
import { reject } from "../findings.ts";
import { methodWanted } from "../scope.ts";
import { addressChange } from "./address-change.ts";
import { onOrder } from "./on-order.ts";
import { chargeActions, refundActions, tooMuch } from "./payout.ts";
import type { Remedy } from "./remedy.ts";
import { chargeOf } from "./swaps.ts";

/** The new method is charged, and only then is the old one refunded the same amount. */
export const paymentChange: Remedy = {
  aboutItems: true,

  propose: onOrder((situation) => {
    const { standing, order, understanding } = situation;
    const methodId = methodWanted(understanding);
    const amount = standing.refundable;
    if (amount === 0) return tooMuch(0, 0, situation);
    if (standing.payments.every((payment) => payment.refundable <= 0 || payment.methodId === methodId)) {
      return reject(`The order is already paid with ${methodId}.`, "The order is already paid with that method.");
    }
    const charge = chargeOf(amount, situation);
    if (charge && "outcome" in charge) return charge;
    const shown = showAmount(amount, order.currency);
    return {
      remedy: "payment_change",
      currency: order.currency,
      items: [],
      charge,
      refund: { amount, method: "original", kind: "adjustment", tenders: splitOverPayments(amount, standing.payments) },
      changes: { paymentMethodId: methodId, address: understanding.changes.address },
      working: [`Charge to the new method: ${shown}`, `Refund to the old method: ${shown}`],
    };
  }),

  reserve: (offer) => [
    ...chargeActions(offer),
    ...refundActions(offer),
    ...(offer.changes?.address ? addressChange.reserve(offer) : []),
  ],

  describe({ changes, charge, currency }) {
    const address = changes?.address ? ` It will go to ${showAddress(changes.address)}.` : "";
    return {
      summary: `Move the payment of ${showAmount(charge?.amount ?? 0, currency)} to ${changes?.paymentMethodId}`,
      template: "change_confirmed",
      fields: { changes: `We have changed how your order is paid.${address}` },
    };
  },
};
