import { z } from "zod";
import {
  addressField,
  currencyField,
  decimalField,
  emailField,
  idField,
  MOST_UNITS,
  quantityField,
  textField,
  webUrlField,
} from "../shop/fields.ts";
import { DISPUTE_STATUSES, ORDER_STATUSES, PAYMENT_TYPES } from "../shop/records.ts";
import { MOST_LINES_IN_ORDER, MOST_LIST_ITEMS } from "./limits.ts";

const list = <Item extends z.ZodType>(item: Item, most = MOST_LIST_ITEMS): z.ZodOptional<z.ZodArray<Item>> =>
  z.array(item).max(most, `has more than the limit of ${most} items`).optional();

const name = textField(500).optional();
const amount = decimalField.optional();
const time = textField(60).optional();
const words = list(textField(255));
const units = z.int("expected a whole number").min(0, "must not be negative").max(MOST_UNITS).optional();
const status = textField(60)
  .trim()
  .toLowerCase()
  .transform((word) => (word === "canceled" ? "cancelled" : word));
const paymentType = textField(60).trim().toLowerCase().pipe(z.enum(PAYMENT_TYPES)).default("card");

export const orderStatusField = status
  .transform((word) => (word === "completed" ? "delivered" : word))
  .pipe(z.enum(ORDER_STATUSES));

export const customerSchema = z.strictObject({
  id: idField,
  name,
  email: emailField.optional(),
  phone: textField(60).optional(),
  address: addressField.optional(),
  tier: textField(60).optional(),
  status: status.optional(),
  flags: words,
  tags: words,
  paymentMethods: list(
    z.strictObject({ id: idField, type: paymentType, balance: amount, currency: currencyField.optional() }),
  ),
});

const optionValue = z.union([textField(255), z.number()], "expected text").transform(String);

export const productSchema = z.strictObject({
  id: idField,
  name,
  currency: currencyField.optional(),
  variants: list(
    z.strictObject({
      id: idField,
      options: z.record(textField(255), optionValue).optional(),
      price: amount,
      stock: z.int("expected a whole number").min(0, "must not be negative").optional(),
    }),
  ),
});

const lineSchema = z.strictObject({
  id: idField,
  variantId: idField.optional(),
  name,
  quantity: quantityField.default(1),
  unitPrice: amount,
  discount: amount,
  tax: amount,
  finalSale: z.boolean().optional(),
  tags: words,
  compareAtPrice: amount,
  returned: units,
  returning: units,
});

const paymentSchema = z.strictObject({
  id: idField,
  methodId: idField.optional(),
  type: paymentType,
  amount,
  providerRef: textField(255).optional(),
  refunded: amount,
  refunds: list(z.strictObject({ id: idField, amount: decimalField })),
});

const shipmentSchema = z.strictObject({
  id: idField,
  lines: list(z.strictObject({ lineId: idField, quantity: quantityField.default(1) }), MOST_LINES_IN_ORDER),
  status: status.optional(),
  carrier: name,
  trackingUrl: webUrlField.optional(),
  shippedAt: time,
  deliveredAt: time,
});

export const orderSchema = z.strictObject({
  id: idField,
  number: idField.optional(),
  customerId: idField.optional(),
  email: emailField.optional(),
  currency: currencyField,
  status: orderStatusField,
  placedAt: time,
  shippedAt: time,
  deliveredAt: time,
  lines: list(lineSchema, MOST_LINES_IN_ORDER),
  total: amount,
  discount: amount,
  shipping: amount,
  taxIncluded: z.boolean().optional(),
  payments: list(paymentSchema),
  shipments: list(shipmentSchema),
  disputes: list(
    z.strictObject({ id: idField, amount, status: status.pipe(z.enum(DISPUTE_STATUSES)).default("open") }),
  ),
  shippingAddress: addressField.optional(),
  tags: words,
});

export const subscriptionSchema = z.strictObject({
  id: idField,
  customerId: idField.optional(),
  plan: name,
  status: status.optional(),
});

const records = z.array(z.unknown()).nullish();

export const shopSchema = z.strictObject(
  { customers: records, products: records, orders: records, subscriptions: records },
  "expected an object with customers, products, orders or subscriptions",
);

export type OrderInput = z.output<typeof orderSchema>;
export type LineInput = z.output<typeof lineSchema>;
export type PaymentInput = z.output<typeof paymentSchema>;
