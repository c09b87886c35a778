// Good inputs, for the fuzz tests to spoil and for bench/parsers.ts to stretch.
import type { ItemChoice } from "../../src/language/reading.ts";

export const MESSAGES = [
  "Refund $30 on A-1 and 1.249,90 € on order #1042, not twenty dollars.",
  "Hi,\nthe two blue mugs from ORD_101 arrived broken. Can I swap the coat for a size L?\n\nThanks,\nAda Park\n> On Monday you wrote:",
  "Don't cancel my Sock club subscription. If it isn't here by 3 May I'll return everything but one mug.",
  "I'm CUST_001. Change my email from a@example.com to b@example.org, phone +44 7700 900123, address 4 Mill Lane, York YO1 7HH",
];

export const FEEDBACK = [
  "refund 90% of the coat, waive the $5 fee and make it warmer",
  "it was delivered on 3 May 2026, not 2026-05-09; we have 3 in stock",
  "only 2 of L1 and L2, add 15.00 of goodwill because she is a regular",
  "delivered 3 days ago, wrong order, it's #1042",
  'say "We are sorry."',
];

export const LINES: ItemChoice[] = [
  { lineId: "L1", name: "Wool coat", quantity: 1, options: { size: "M" }, alternatives: [{ size: "L" }] },
  { lineId: "L2", name: "Mug", quantity: 3, options: { colour: "blue" }, alternatives: [{ colour: "red" }] },
  { lineId: "L3", name: "Mug (2-pack)", quantity: 1, options: {}, alternatives: [] },
];

export const EMAILS = [
  "From: Ada <ada@example.com>\r\nSubject: =?utf-8?B?UmVmdW5k?=\r\nDate: Mon, 1 Jun 2026 10:00:00 +0200\r\nReferences: <a@x> <b@x>\r\n\r\nRefund #1042",
  `From: ada@example.com\nContent-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html; charset=iso-8859-1
Content-Transfer-Encoding: quoted-printable\n\n<p>Caf=E9 <a href="x">mug</a></p><ol start="3" type="I"><li>one</li></ol><table><tr><td>1</td></tr></table>\n--b
Content-Type: image/png; name="a.png"\nContent-Transfer-Encoding: base64\n\niVBORw0KGgo=\n--b--\n`,
];

export const POLICY = `---
format: 1
currency: USD
timeZone: America/New_York
---

# Returns

## 1. Window

You can return an item within 30 days of delivery.

\`\`\`rule
id: window-closed
step: eligibility
when: request.intent in ["return", "exchange"] && order.daysSinceDelivery > 30
then: reject
quote: within 30 days of delivery
\`\`\`
`;

const SHOP = {
  customers: [{ id: "C1", name: "Ada Park", email: "ada@example.com" }],
  orders: [
    {
      id: "B-7",
      email: "ada@example.com",
      status: "shipped",
      currency: "EUR",
      shippedAt: "2026-05-21",
      shipping: "5.00",
      lines: [{ id: "L1", name: "Wool coat", quantity: 2, unitPrice: "100.00" }],
    },
  ],
};
const SHOPIFY_ORDER = {
  id: 450,
  name: "#1001",
  email: "ada@example.com",
  created_at: "2026-05-20T10:00:00-04:00",
  currency: "USD",
  financial_status: "paid",
  total_price: "21.00",
  subtotal_price: "20.00",
  total_tax: "1.00",
  line_items: [{ id: 1, title: "Mug", quantity: 2, price: "10.00" }],
};
const WOOCOMMERCE_ORDER = {
  id: 727,
  number: "727",
  order_key: "wc_order_1",
  status: "completed",
  currency: "EUR",
  date_created: "2026-05-20T10:00:00",
  total: "20.00",
  billing: { first_name: "Ada", email: "ada@example.com" },
  line_items: [{ id: 1, name: "Mug", quantity: 2, subtotal: "20.00", total: "20.00" }],
};

export const SHOP_FILES = [
  JSON.stringify(SHOP, null, 1),
  JSON.stringify({ orders: [SHOPIFY_ORDER] }),
  JSON.stringify([WOOCOMMERCE_ORDER]),
  'Order ID,Email,Date,Product,Quantity,Unit price,Status\nA-1,ada@example.com,2026-05-20,"Mug, blue",2,10.00,delivered\nA-1,,,Coat,1,"1,200.00",\n',
  `Name,Email,Financial Status,Fulfillment Status,Currency,Subtotal,Shipping,Taxes,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Refunded Amount
#1001,ada@example.com,paid,fulfilled,USD,20.00,5.00,1.00,26.00,2026-05-20 10:00:00 -0400,2,Mug,10.00,0.00\n`,
];
