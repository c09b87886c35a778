import { unique } from "../base/lists.ts";
import type { Instant } from "../base/time.ts";
import { EMPTY_BOOKS } from "../shop/books.ts";
import { linesOf, orderLabel } from "../shop/pricing.ts";
import type { Customer, Order } from "../shop/records.ts";
import { emailKey } from "../shop/references.ts";
import type { Intent } from "../shop/vocabulary.ts";
import type { Asker, Facts, OrderSummary, ShopTools } from "./facts.ts";
import type { Understanding } from "./state.ts";

const MOST_LIKELY_ORDERS = 5;
const MOST_REFERENCES_TRIED = 10;
const ABOUT_THE_ACCOUNT: readonly Intent[] = ["cancel_subscription", "update_account", "policy_question"];
const ABOUT_STATUS: readonly Intent[] = ["order_status", "refund_status"];

export const isAnonymous = (asker: Asker): boolean => !asker.customerId && !asker.email;

export function summarise(order: Order): OrderSummary {
  const items = (order.lines ?? []).flatMap((line) => line.name ?? []).slice(0, 3);
  return { id: order.id, label: orderLabel(order), placedAt: order.placedAt, items };
}

/** An order with a `customerId` is that customer's. Otherwise, and for a guest, its email address decides. */
export function owns(asker: Asker, order: Order): boolean {
  if (order.customerId && order.customerId === asker.customerId) return true;
  const sameEmail = Boolean(order.email && asker.email && emailKey(order.email) === emailKey(asker.email));
  return sameEmail && !(order.customerId && asker.customerId);
}

async function findCustomer(understanding: Understanding, shop: ShopTools): Promise<Customer | undefined> {
  const { customerId, email, references } = understanding;
  if (customerId) return shop.lookupCustomer({ customerId });
  if (email) return shop.lookupCustomer({ email });
  // A bare number is far more often an order's than a customer's.
  for (const reference of references.slice(0, MOST_REFERENCES_TRIED).filter((token) => /[a-z]/i.test(token))) {
    const customer = await shop.lookupCustomer({ customerId: reference });
    if (customer) return customer;
  }
  return undefined;
}

async function findOrders(understanding: Understanding, asker: Asker, shop: ShopTools): Promise<Order[]> {
  const { orderId, references } = understanding;
  if (orderId) return shop.findOrders(orderId, asker);
  const found = new Map<string, Order>();
  for (const reference of references.slice(0, MOST_REFERENCES_TRIED)) {
    for (const order of await shop.findOrders(reference, asker)) {
      if (isAnonymous(asker) || owns(asker, order)) found.set(order.id, order);
    }
  }
  return [...found.values()];
}

type Parties = Pick<Facts, "asker" | "customer" | "order" | "missing" | "likelyOrders">;

async function findParties(understanding: Understanding, shop: ShopTools): Promise<Parties> {
  const { intent, customerId, email, identity, staffVouch, gift } = understanding;
  const customer = await findCustomer(understanding, shop);
  const asker: Asker = customer ? { customerId: customer.id, email: customer.email } : { email: email ?? undefined };
  const parties: Parties = { asker, customer, likelyOrders: [] };
  if (customerId && !customer) return { ...parties, asker: {}, missing: "customer" };
  if (isAnonymous(asker) && !staffVouch) return { ...parties, missing: "identity" };

  const aboutAccount = ABOUT_THE_ACCOUNT.includes(intent);
  const found = aboutAccount && !isAnonymous(asker) ? [] : await findOrders(understanding, asker, shop);
  const theirs = isAnonymous(asker) ? found : found.filter((order) => owns(asker, order));
  const [order] = theirs;
  if (order && theirs.length === 1 && isAnonymous(asker)) {
    const owner = await shop.lookupCustomer({ customerId: order.customerId, email: order.email });
    const ownerAsker = { customerId: owner?.id ?? order.customerId, email: owner?.email ?? order.email };
    return { ...parties, asker: ownerAsker, customer: owner, order: aboutAccount ? undefined : order };
  }
  if (order && theirs.length === 1) return { ...parties, order };
  if (aboutAccount) return customer ? parties : { ...parties, missing: isAnonymous(asker) ? "identity" : "customer" };
  if (theirs.length === 0 && found.length > 0)
    return { ...parties, missing: "not_theirs", order: gift ? found[0] : undefined };
  if (found.length === 0 && understanding.orderId) return { ...parties, missing: "order" };

  // Anyone can type an id, so a mere claim is not shown a list of purchases.
  const likely =
    identity === "claimed" || isAnonymous(asker) ? [] : await shop.getOrderHistory(asker, MOST_LIKELY_ORDERS);
  if (ABOUT_STATUS.includes(intent) && likely.length === 1) return { ...parties, order: likely[0] };
  return { ...parties, missing: "which_order", likelyOrders: likely.map(summarise) };
}

/** Takes the snapshot of everything that a decision on this request can depend on. */
export async function gatherFacts(understanding: Understanding, shop: ShopTools, at: Instant): Promise<Facts> {
  const parties = await findParties(understanding, shop);
  const { asker, customer, order } = parties;
  const variantIds = order ? unique(linesOf(order).flatMap((line) => line.variantId ?? [])) : [];
  const newEmail = understanding.changes.email;
  const wantsSubscriptions = customer && understanding.intent === "cancel_subscription";
  return {
    at,
    ...parties,
    ordersUnseen: parties.missing && !order ? await shop.whyOrdersUnseen?.() : undefined,
    products: await shop.getProducts(variantIds),
    books: order ? await shop.getBooks(order.id) : EMPTY_BOOKS,
    subscriptions: wantsSubscriptions ? await shop.getSubscriptions(customer.id) : [],
    history: await shop.getHistory(asker, order?.id),
    allowances: await shop.getAllowances(asker),
    newEmailTaken: customer && newEmail ? await shop.isEmailKnown(newEmail, customer.id) : undefined,
  };
}
