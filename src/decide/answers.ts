import { sumOf, uniqueBy } from "../base/lists.ts";
import { spokenDate } from "../base/time.ts";
import { showAmount } from "../money/amount.ts";
import type { Parcel } from "../shop/parcels.ts";
import { orderLabel } from "../shop/pricing.ts";
import type { Order } from "../shop/records.ts";
import type { Standing } from "../shop/standing.ts";
import { lineName } from "./catalogue.ts";
import type { Facts } from "./facts.ts";
import { showItems } from "./items.ts";

function whereIs(parcel: Parcel, timeZone: string): string {
  const on = (date?: string): string => (date ? ` on ${spokenDate(date, timeZone)}` : "");
  const carrier = parcel.carrier ? ` with ${parcel.carrier}` : "";
  const shipped = `shipped${on(parcel.shippedAt)}${carrier}`;
  const sent = parcel.astray ? `was ${shipped}, but could not be delivered` : `was ${shipped}`;
  const moving = parcel.shippedAt || carrier ? `is in transit, ${shipped}` : "has shipped, and is in transit";
  const words = {
    unshipped: "has not shipped yet",
    shipped: parcel.astray || parcel.untracked ? sent : moving,
    delivered: `was delivered${on(parcel.deliveredAt)}`,
    cancelled: "was cancelled",
  };
  return `${words[parcel.status]}.${parcel.trackingUrl ? ` Track it at ${parcel.trackingUrl}` : ""}`;
}

/** Each parcel of an order, with what is in it and its tracking link. */
export function orderStatus(order: Order, standing: Standing, facts: Facts, timeZone: string): string {
  const contents = standing.lines.flatMap(({ line, portions, claims }) => {
    const name = lineName(line, facts.products);
    const cancelled = sumOf(claims, (claim) => (claim.use === "cancel" ? claim.quantity : 0));
    // Cancelled units come off the end: the unshipped ones, or else those that the order's own status counts as sent.
    let room = order.status === "cancelled" ? line.quantity : line.quantity - cancelled;
    const left = portions.map(({ parcel, quantity: units }) => {
      const quantity = Math.min(units, room);
      room -= quantity;
      return { name, parcel, quantity };
    });
    const calledOff: Parcel = { status: "cancelled" };
    return [
      ...left,
      ...(order.status === "cancelled" ? [] : [{ name, parcel: calledOff, quantity: cancelled }]),
    ].filter(({ quantity }) => quantity > 0);
  });
  const keyOf = ({ parcel }: { parcel: Parcel }): string => `${parcel.status} ${parcel.shipmentId}`;
  const parcels = uniqueBy(contents, keyOf);
  if (parcels.length === 1 && parcels[0]) return `Order ${orderLabel(order)} ${whereIs(parcels[0].parcel, timeZone)}`;
  const lines = parcels.map(
    (first) =>
      `- ${showItems(contents.filter((item) => keyOf(item) === keyOf(first)))}: ${whereIs(first.parcel, timeZone).replace(/^(was|has|is) /, "")}`,
  );
  return `Here is where each part of order ${orderLabel(order)} is:\n\n${lines.join("\n")}`;
}

export function refundStatus(order: Order, standing: Standing, facts: Facts): string {
  const show = (amount: number): string => showAmount(amount, order.currency);
  const label = orderLabel(order);
  const credited = sumOf(facts.books.entries, ({ type, kind, status, amount }) =>
    type === "store_credit" && kind !== "goodwill" && status === "succeeded" ? amount : 0,
  );
  const sentences = [
    standing.refunded > credited && `We have refunded ${show(standing.refunded - credited)} on order ${label}.`,
    credited > 0 && `We have issued ${show(credited)} in store credit on order ${label}.`,
    standing.reserved > 0 &&
      `${show(standing.reserved)} on order ${label} is approved and not yet paid. If you are sending something back, it is paid once your return reaches us.`,
    facts.history.earlierCases.some(({ waiting }) => waiting) &&
      `Your request about order ${label} is with our team, and we will write once it is decided.`,
  ].filter(Boolean);
  return (
    sentences.join(" ") ||
    `There is no refund on order ${label}. If you would like to ask for one, reply to this message.`
  );
}
