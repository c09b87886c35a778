import { at } from "../../base/errors.ts";
import { emailField } from "../../shop/fields.ts";
import type { Address, Order, ShopRecord } from "../../shop/records.ts";
import { checkOrder } from "../check-order.ts";
import { compact } from "../json-record.ts";
import { quoted } from "../spelling/text.ts";
import type { Warn, Warnings } from "../warnings.ts";
import type { ExportedOrder } from "./exported-order.ts";
import { paymentsOf } from "./payments.ts";
import { reconcile } from "./reconcile.ts";

/** Turns the orders of one export into records. A customer comes once, just before their first order. */
export function createRecorder(warnings: Warnings): (exported: ExportedOrder, place: string) => ShopRecord[] {
  const customerIds = new Set<string>();
  return (exported, place) => {
    const warn = warnings.about(place);
    const email = usableEmail(exported.buyer.email, warn);
    const customerId = exported.buyer.id ?? email?.toLowerCase();
    const order = at(place, () => orderOf(exported, customerId, email, warn));
    checkOrder(order, place);
    if (customerId === undefined || customerIds.has(customerId)) return [{ kind: "order", record: order }];
    customerIds.add(customerId);
    return [
      { kind: "customer", record: compact({ id: customerId, email, name: exported.buyer.name }) },
      { kind: "order", record: order },
    ];
  };
}

function orderOf(
  exported: ExportedOrder,
  customerId: string | undefined,
  email: string | undefined,
  warn: Warn,
): Order {
  const { lines, total, discount, shipping, taxIncluded } = reconcile(exported.sums, warn);
  return compact<Order>({
    id: exported.number,
    number: exported.number,
    customerId,
    email,
    currency: exported.sums.currency,
    status: exported.status,
    placedAt: exported.placedAt,
    deliveredAt: exported.deliveredAt,
    lines,
    total,
    discount,
    shipping,
    taxIncluded,
    payments: paymentsOf(exported, total, warn),
    shipments: exported.shipments?.length ? exported.shipments.map(compact) : undefined,
    shippingAddress: addressIfAny(exported.shippingAddress),
    tags: exported.tags,
  });
}

function usableEmail(email: string | undefined, warn: Warn): string | undefined {
  if (email === undefined || emailField.safeParse(email).success) return email;
  warn("unusable email addresses", `${quoted(email)} is not an email address and is left out`);
  return undefined;
}

function addressIfAny(address: Address = {}): Address | undefined {
  const given = compact(address);
  return Object.keys(given).length > 0 ? given : undefined;
}
