import { sumOf } from "../../base/lists.ts";
import { type Minor, showAmount } from "../../money/amount.ts";
import { percentOf, prorate } from "../../money/prorate.ts";
import type { EntryKind } from "../../shop/books.ts";
import { badCorrection } from "../findings.ts";
import { showItems } from "../items.ts";
import type { Offer, OfferItem } from "../offer.ts";
import type { Finding, Item } from "../state.ts";
import type { ItemTerms } from "../terms.ts";
import { mostPayable, payoutOf, resultLines, tooMuch } from "./payout.ts";
import type { OrderSituation } from "./remedy.ts";

export function offerItem({ lineId, shipmentId, name, quantity, condition, cost }: Item): OfferItem {
  return { lineId, shipmentId, name, quantity, condition, value: cost.value, share: 0 };
}

/** Price, share of discount, tax, tier, result. */
export function priceItem(
  item: Item,
  { percent, label }: ItemTerms,
  currency: string,
): { item: OfferItem; working: string } {
  const show = (amount: Minor): string => showAmount(amount, currency);
  const { price, discount, tax, paid, value } = item.cost;
  const share = percentOf(value, percent);
  const parts = [
    `price ${show(price)}`,
    discount > 0 && `− discount ${show(discount)}`,
    tax > 0 && `+ tax ${show(tax)}`,
    paid > value && `− already refunded ${show(paid - value)}`,
  ].filter(Boolean);
  const subtotal = parts.length > 1 ? ` = ${show(value)}` : "";
  const tier = `at ${percent}%${label ? ` (${label})` : ""} = ${show(share)}`;
  return {
    item: { ...offerItem(item), percent, share },
    working: `${showItems([item])}: ${parts.join(" ")}${subtotal}, ${tier}`,
  };
}

export function termsOf(item: Item, { terms }: OrderSituation): ItemTerms {
  return terms.items.get(item) ?? { percent: 100, feePercent: 0 };
}

/** Spreads a final sum over the items that pull its way, so that a part of a return can be settled on its own. */
export function withShares(items: readonly OfferItem[], net: Minor): OfferItem[] {
  const shares = prorate(
    Math.abs(net),
    items.map(({ share }) => Math.max(0, share * Math.sign(net))),
  );
  return items.map((item, index) => ({ ...item, share: (shares[index] ?? 0) * Math.sign(net) || 0 }));
}

/** Applies a reviewer's figure, shipping, fees and the order's cap to a subtotal, adding each to `working`. */
export function finishAmount(
  subtotal: Minor,
  shipping: Minor,
  working: string[],
  situation: OrderSituation,
): Minor | Finding {
  const { terms, items, order } = situation;
  const show = (amount: Minor): string => showAmount(amount, order.currency);
  const fee = terms.fee + sumOf(items, (item) => percentOf(item.cost.value, termsOf(item, situation).feePercent));
  if (terms.amount !== undefined) working.push(`Set on review: ${show(terms.amount)}`);
  if (shipping > 0) working.push(`Shipping: + ${show(shipping)}`);
  if (fee > 0) working.push(`Fee: − ${show(fee)}`);
  const amount = Math.max(0, (terms.amount ?? subtotal) + shipping - fee);
  const most = mostPayable(situation);
  if (amount <= most) return amount;
  if (terms.amount !== undefined) return tooMuch(amount, most, situation);
  working.push(`Limited to what is left of the payment: ${show(most)}`);
  return most;
}

/** Prices goods that are given up for money. */
export function refundGoods(
  kind: EntryKind,
  withShipping: boolean,
  situation: OrderSituation,
): Pick<Offer, "currency" | "items" | "refund" | "shipping" | "working"> | Finding {
  const { items, order, standing } = situation;
  if (items.length === 0) return badCorrection("No units are left on the order to do that with.");
  const priced = items.map((item) => priceItem(item, termsOf(item, situation), order.currency));
  const working = priced.map((each) => each.working);
  const shipping = withShipping ? standing.shippingLeft : 0;
  const amount = finishAmount(
    sumOf(priced, ({ item }) => item.share),
    shipping,
    working,
    situation,
  );
  if (typeof amount !== "number") return amount;
  const refund = payoutOf(amount, kind, situation);
  return {
    currency: order.currency,
    items: withShares(
      priced.map(({ item }) => item),
      amount,
    ),
    refund,
    shipping: (refund && shipping) || undefined,
    working: [...working, ...resultLines(refund, situation)],
  };
}

/** Whether goods come back, and what the money or the new item waits for. Goods that never arrived cannot. */
export function sendingBack(
  { terms, understanding }: OrderSituation,
  keptByDefault = false,
): Pick<Offer, "settle" | "needsSignature"> {
  if (terms.keepItem !== undefined) return terms.keepItem ? {} : { settle: terms.settle };
  if (understanding.reason === "not_received") return { needsSignature: "the goods are said not to have arrived" };
  return keptByDefault ? {} : { settle: terms.settle };
}
