import { type Header, showHeaders } from "./header.ts";

/** What has to be assumed about every order of a file because of the columns that it lacks. */
export function headerWarnings({ slots, names, columns, shopify }: Header, currency: string): string[] {
  const lacks = (...fields: (keyof Header["slots"])[]): boolean => fields.every((field) => slots[field] === undefined);
  const priced = !lacks("unitPrice", "lineTotal");
  const unread = names.filter((name, index) => name && !columns.some((column) => column.index === index));
  const assumptions: [applies: boolean, message: string][] = [
    [lacks("currency"), `has no currency column; its amounts are taken as ${currency}`],
    [!priced, "has no prices for lines; its orders are known only by their totals"],
    [priced && lacks("quantity"), "has no quantity column; each row counts as one unit"],
    [lacks("paymentStatus", "status"), "has no payment status; orders count as paid in full unless they are cancelled"],
    [
      lacks("fulfillmentStatus", "status", "shippedAt", "deliveredAt"),
      "does not say which orders were sent; they count as shipped on an unknown date",
    ],
    [lacks("placedAt"), "has no order date"],
    [lacks("email", "customerId"), "has no email or customer id; its orders are guests' orders"],
    [!shopify && unread.length > 0, `not read: ${showHeaders(unread)}; use --column FIELD=HEADER for any that matter`],
  ];
  return assumptions.filter(([applies]) => applies).map(([, message]) => message);
}
