import type { RemedyName } from "../../policy/variables.ts";
import type { Intent } from "../../shop/vocabulary.ts";
import { type CaseState, outputOf } from "../state.ts";
import { accountChange } from "./account-change.ts";
import { addressChange } from "./address-change.ts";
import { cancellation } from "./cancellation.ts";
import { exchange } from "./exchange.ts";
import { goodwill } from "./goodwill.ts";
import { itemChange } from "./item-change.ts";
import { paymentChange } from "./payment-change.ts";
import { priceAdjustment, refund } from "./refund.ts";
import type { Remedy } from "./remedy.ts";
import { replacement } from "./replacement.ts";
import { goodsReturn } from "./return.ts";
import { shipping } from "./shipping.ts";
import { subscriptionCancellation } from "./subscription-cancellation.ts";

export const REMEDIES: Record<RemedyName, Remedy> = {
  return: goodsReturn,
  refund,
  exchange,
  cancellation,
  replacement,
  price_adjustment: priceAdjustment,
  shipping,
  goodwill,
  item_change: itemChange,
  payment_change: paymentChange,
  address_change: addressChange,
  subscription_cancellation: subscriptionCancellation,
  account_change: accountChange,
};

const BY_INTENT: Partial<Record<Intent, Remedy>> = {
  refund,
  return: goodsReturn,
  exchange,
  cancel_order: cancellation,
  cancel_subscription: subscriptionCancellation,
  update_account: accountChange,
};

/** The remedy that the customer asked for. A complaint or a question asks for none. */
export function remedyAskedFor(state: CaseState): Remedy | undefined {
  const { intent, asked, exchangeFor } = outputOf(state, "lookup");
  if (intent !== "change_order") return BY_INTENT[intent];
  const { changes, paymentMethodId } = outputOf(state, "understand").understanding;
  if (exchangeFor || asked?.some((item) => item.exchangeFor)) return itemChange;
  if (changes.paymentMethodId || (paymentMethodId && !changes.address)) return paymentChange;
  return asked && !changes.address ? itemChange : addressChange;
}
