import { decodeHTMLStrict } from "entities";
import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import { sumOf } from "../../base/lists.ts";
import { currencyField, decimalField, idField } from "../../shop/fields.ts";
import type { OrderStatus } from "../../shop/records.ts";
import {
  type ExportedLine,
  type ExportedOrder,
  GIFT_CARD_TAG,
  looksLikeGiftCard,
  type PaymentState,
  priceOfUnits,
  type StatedSums,
} from "../exports/exported-order.ts";
import { parseRecord } from "../json-record.ts";
import { MOST_LINES_IN_ORDER } from "../limits.ts";
import type { DateHabits } from "../spelling/dates.ts";
import { keyOf, quoted } from "../spelling/text.ts";
import type { Warn } from "../warnings.ts";
import { unitsField } from "../whole-number.ts";
import { fullName, listField, looseText, type OrderValues, orderValues, signedDecimal } from "./api-fields.ts";

const lineItem = z.object({
  name: looseText,
  sku: looseText,
  product_id: idField.optional(),
  variation_id: idField.optional(),
  quantity: unitsField,
  subtotal: decimalField.optional(),
  total: decimalField,
  total_tax: decimalField.optional(),
});

const orderSchema = z.object({
  id: idField,
  number: idField.optional(),
  status: z.string(),
  currency: currencyField,
  date_created: looseText,
  date_created_gmt: looseText,
  date_paid: looseText,
  date_completed: looseText,
  date_completed_gmt: looseText,
  total: decimalField,
  shipping_total: decimalField.optional(),
  shipping_tax: decimalField.optional(),
  payment_method: looseText,
  transaction_id: looseText,
  billing: z.object({ first_name: looseText, last_name: looseText, email: looseText }).optional(),
  shipping: z
    .object({
      address_1: looseText,
      address_2: looseText,
      city: looseText,
      state: looseText,
      postcode: looseText,
      country: looseText,
    })
    .optional(),
  line_items: listField(lineItem, MOST_LINES_IN_ORDER),
  fee_lines: listField(z.object({ total: signedDecimal, total_tax: signedDecimal.default("0") })),
  refunds: listField(z.object({ id: idField, total: signedDecimal })),
});

type WooOrder = z.output<typeof orderSchema>;

const STATUSES = new Map<string, OrderStatus>([
  ["pending", "pending"],
  ["onhold", "pending"],
  ["checkoutdraft", "pending"],
  ["processing", "processing"],
  // The shop completes an order when it sends it, not when it arrives.
  ["completed", "shipped"],
  ["cancelled", "cancelled"],
  ["failed", "cancelled"],
  ["trash", "cancelled"],
]);

/** Reads an order of WooCommerce's REST API, version 2 or 3. */
export function readWooOrder(json: unknown, place: string, habits: DateHabits, warn: Warn): ExportedOrder {
  const order = parseRecord(orderSchema, json, place);
  const values = orderValues(place, order.currency, habits);
  const time = (field: "date_created" | "date_completed"): string | undefined =>
    values.time(`${field}_gmt`, order[`${field}_gmt`], "UTC") ?? values.time(field, order[field]);
  const status = statusOf(order, warn);
  const sums = sumsOf(order, values, place);
  const lines = sums.lines.map(({ id, quantity }) => ({ lineId: id, quantity }));
  const address = order.shipping;
  return {
    number: order.number ?? order.id,
    status,
    buyer: { email: order.billing?.email, name: fullName(order.billing) },
    placedAt: time("date_created"),
    sums,
    payment: {
      state: paymentStateOf(order),
      method: order.payment_method,
      reference: order.transaction_id,
      refunds: order.refunds.map(({ id, total }) => ({ id, amount: Math.abs(values.signed("refunds", total)) })),
    },
    shipments:
      status === "shipped"
        ? [
            {
              id: "S1",
              status: "fulfilled",
              lines: lines.length ? lines : undefined,
              shippedAt: time("date_completed"),
            },
          ]
        : [],
    shippingAddress: {
      line1: address?.address_1,
      line2: address?.address_2,
      city: address?.city,
      region: address?.state,
      postalCode: address?.postcode,
      country: address?.country,
    },
  };
}

function statusOf(order: WooOrder, warn: Warn): OrderStatus {
  const word = keyOf(order.status);
  if (word === "refunded") return (order.date_completed_gmt ?? order.date_completed) ? "shipped" : "cancelled";
  const status = STATUSES.get(word);
  if (!status) warn("unknown statuses", `${quoted(order.status)} is not a WooCommerce status; it counts as shipped`);
  return status ?? "shipped";
}

function paymentStateOf(order: WooOrder): PaymentState {
  const word = keyOf(order.status);
  if (word === "refunded") return "refunded";
  if (word === "completed") return "paid";
  // Cash on delivery is "processing" before any money has changed hands.
  if (order.payment_method === "cod") return "unpaid";
  return order.date_paid || word === "processing" ? "paid" : "unpaid";
}

// The API gives every figure without tax, even in a shop that shows its prices with it.
function sumsOf(order: WooOrder, { amount, signed }: OrderValues, place: string): StatedSums {
  const lines = order.line_items.flatMap((item, index): ExportedLine[] => {
    const field = `line_items[${index}]`;
    const charged = amount(`${field}.total`, item.total);
    if (item.quantity === 0 && charged > 0)
      throw new InputError(`${place}.${field}.quantity: is 0, but it has a price`);
    if (item.quantity === 0) return [];
    const { unitPrice } = priceOfUnits(Math.max(charged, amount(`${field}.subtotal`, item.subtotal)), item.quantity);
    const name = item.name && decodeHTMLStrict(item.name);
    const tax = amount(`${field}.total_tax`, item.total_tax);
    return [
      {
        id: `L${index + 1}`,
        variantId: item.sku ?? [item.variation_id, item.product_id].find((id) => id && id !== "0"),
        name,
        quantity: item.quantity,
        unitPrice,
        discount: unitPrice * item.quantity - charged,
        tax,
        tags: looksLikeGiftCard(name, tax > 0) ? [GIFT_CARD_TAG] : undefined,
      },
    ];
  });
  const fees = order.fee_lines.map((fee) => signed("fee_lines", fee.total) + signed("fee_lines", fee.total_tax));
  return {
    currency: order.currency,
    lines,
    // A negative fee is how a shop gives a discount without a coupon.
    discount: sumOf(lines, (line) => line.discount ?? 0) + sumOf(fees, (fee) => Math.max(0, -fee)),
    shipping: amount("shipping_total", order.shipping_total),
    shippingTax: amount("shipping_tax", order.shipping_tax),
    taxIncluded: false,
    otherCharges: sumOf(fees, (fee) => Math.max(0, fee)),
    total: amount("total", order.total),
  };
}
