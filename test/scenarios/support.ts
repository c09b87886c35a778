import { readAudit } from "../../src/ledger/audit-trail.ts";
import { NOW, openShop, type ShopOptions, shopWith, type TestShop } from "../support/shop.ts";

export const PHOTO = [{ name: "photo.png", content: Buffer.from("\x89PNG\r\n\x1a\n", "latin1") }];

export const daysAgo = (days: number) => new Date(Date.parse(NOW) - days * 86_400_000).toISOString();

export const line = (id: string, name: string, unitPrice: string, more: object = {}) => ({
  id,
  name,
  unitPrice,
  ...more,
});

/** A request by `C1` about `A-1`. */
export const asking = (intent: string, more: object = {}) => ({ customerId: "C1", orderId: "A-1", intent, ...more });

export const saying = (text: string, more: object = {}) => ({ customerId: "C1", text, ...more });

/** A `retail` shop with the one order `A-1`: by default a $100 coat, delivered a week ago. */
export const shopOf = (order: object = {}, rest: object = {}, options: ShopOptions = {}) =>
  openShop({ shop: shopWith(order, rest), ...options });

/** Takes a request as far as it goes: approved if it waits, and received if goods are due. */
export async function seeThrough(shop: TestShop, request: object | string) {
  let found = await shop.submit(request);
  if (found.status === "awaiting_review") found = await shop.approve(found.id);
  return found.status === "awaiting_return" ? shop.receive(found.id) : found;
}

/** The amounts of the ledger's rows that have gone through. */
export async function paid(shop: TestShop) {
  return (await shop.ledger()).filter(({ status }) => status === "succeeded").map(({ amount }) => amount);
}

export async function auditTypes({ engine }: TestShop) {
  return (await readAudit(engine.store.db, { limit: 1000 })).map(({ type }) => type);
}
