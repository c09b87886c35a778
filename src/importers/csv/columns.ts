import { InputError } from "../../base/errors.ts";
import { keyOf, quoted } from "../spelling/text.ts";

/** Each field, and the headers that mean it besides its own name. The earlier header wins. */
const HEADERS = {
  id: "order number, order no, order name, order id, order, order ref, invoice no, invoice number, invoice id, invoice",
  type: "document type, transaction type, invoice type",
  customerId: "customer number, customer no",
  customerName: "billing name, buyer name, shipping name",
  email: "customer email, billing email, buyer email, email address",
  currency: "order currency, currency code",
  status: "order status",
  paymentStatus: "financial status",
  fulfillmentStatus: "fulfilment status, shipping status",
  placedAt: "created at, order date, invoice date, purchase date, sale date, date created, date",
  shippedAt: "fulfilled at, shipped date, ship date, date shipped",
  deliveredAt: "delivered date, date delivered",
  cancelledAt: "canceled at",
  subtotal: "order subtotal",
  discount: "discount amount, order discount, discount total, total discount",
  shipping: "shipping total, shipping cost, shipping amount, order shipping",
  tax: "taxes, tax total, total tax, tax amount, sales tax, vat",
  duties: "duty",
  total: "order total, grand total, order total amount, total amount, total price, amount",
  refunded: "refunded amount, amount refunded, refund amount, total refunded, order refund amount",
  outstanding: "outstanding balance, balance due",
  paymentMethod: "payment method title, payment type",
  paymentReference: "transaction id",
  itemName: "lineitem name, product name, product title, product, item, description",
  sku: "lineitem sku, stock code, product code, variant id",
  quantity: "lineitem quantity, qty, item quantity, quantity ordered, units",
  unitPrice: "lineitem price, item price, item cost, price each, price",
  compareAtPrice: "lineitem compare at price",
  lineTotal: "lineitem total, item total, line amount",
  lineDiscount: "lineitem discount, item discount",
  lineTax: "lineitem tax, item tax",
  taxable: "lineitem taxable",
  lineStatus: "lineitem fulfillment status",
  addressLine1: "shipping address1",
  addressLine2: "shipping address2",
  city: "shipping city",
  region: "shipping province, shipping state",
  postalCode: "shipping zip, shipping postcode",
  country: "shipping country",
  tags: "order tags",
} as const;

export type Field = keyof typeof HEADERS;

const FIELDS = Object.keys(HEADERS) as Field[];

export const DATE_FIELDS: readonly Field[] = ["placedAt", "shippedAt", "deliveredAt", "cancelledAt"];
export const AMOUNT_FIELDS: readonly Field[] = [
  ...(["subtotal", "discount", "shipping", "tax", "duties", "total", "refunded", "outstanding"] as const),
  ...(["unitPrice", "compareAtPrice", "lineTotal", "lineDiscount", "lineTax"] as const),
];

export interface Column {
  field: Field;
  header: string;
  index: number;
}

export type Mapping = ReadonlyMap<Field, string>;

export function readMapping(columns: Record<string, string> = {}): Mapping {
  return new Map(
    Object.entries(columns).map(([name, header]) => {
      const field = FIELDS.find((known) => keyOf(known) === keyOf(name));
      if (!field) throw new InputError(`--column: ${quoted(name)} is not a field; the fields are ${FIELDS.join(", ")}`);
      return [field, header];
    }),
  );
}

/** Shopify alone calls an order's number its "Name". */
export function isShopify(headers: readonly string[]): boolean {
  const keys = headers.map(keyOf);
  return keys.includes("name") && keys.some((key) => key === "financialstatus" || key.startsWith("lineitem"));
}

function keysFor(field: Field, shopify: boolean): string[] {
  const aliases = HEADERS[field].split(",").map(keyOf);
  // A column called "id" is often the row's own, so it comes last.
  if (field === "id") return shopify ? ["name"] : [...aliases, "id"];
  return [keyOf(field), ...aliases];
}

export function matchColumns(headers: readonly string[], mapping: Mapping): Column[] {
  const keys = headers.map(keyOf);
  const mapped = new Set([...mapping.values()].map(keyOf));
  const shopify = isShopify(headers);
  const indexOf = (field: Field): number => {
    const header = mapping.get(field)?.trim();
    if (header === "") return -1;
    if (header !== undefined) return headers.includes(header) ? headers.indexOf(header) : keys.indexOf(keyOf(header));
    const key = keysFor(field, shopify).find((known) => keys.includes(known) && !mapped.has(known));
    return key === undefined ? -1 : keys.indexOf(key);
  };
  return FIELDS.flatMap((field) => {
    const index = indexOf(field);
    const header = headers[index];
    // "Discount %" holds a rate, which must not be taken for an amount.
    return header === undefined || (header.includes("%") && !mapping.has(field)) ? [] : [{ field, header, index }];
  });
}
