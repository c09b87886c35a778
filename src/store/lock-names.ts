// What writes can touch. Two writes wait for each other only if they spell a name alike, so all are spelt here.

import type { Asker } from "../decide/facts/facts.ts";
import type { ShopRecord } from "../shop/records.ts";
import { askerKeys } from "./find-records.ts";

const named =
  (kind: string) =>
  (id: string): string =>
    `${kind}:${id}`;

export const LOCKS = {
  /** A customer, by id and by address. */
  asker: (asker: Asker): string[] => askerKeys(asker),
  order: named("order"),
  product: named("product"),
  subscription: named("subscription"),
  /** Every write to a case holds its conversation, so this alone is enough to change a case without deciding it. */
  conversation: named("conversation"),
  request: named("request"),
  ticket: named("ticket"),
  idempotencyKey: named("idempotency"),
  staffMember: named("staff"),
  /** One row of `meta`, such as a cursor or a lease. */
  meta: named("meta"),
  deliveries: named("deliveries"),
  helpdeskTickets: named("tickets"),
  mail: named("mail"),
  shopifyWebhook: named("Shopify webhook"),
  shopifyRequest: named("Shopify request"),
  shopifyCredit: named("Shopify credit"),
  shopifySync: "Shopify sync",
  /** Held by whoever locks records by the hundred, since PostgreSQL has room for only some thousands of locks in all. */
  imports: "imports",
  importsReading: "imports reading",
  mailbox: "mailbox",
  parcelReports: "parcel reports",
  proofLinks: "proof links",
  oneTimeCodes: "one-time codes",
  presence: "presence",
  readerExamples: "reader examples",
  embeddings: "embeddings",
} as const;

/** The record itself, and the names under which its owner's cases are decided. */
export function touchesOfRecord({ kind, record }: ShopRecord): string[] {
  if (kind === "product") return [LOCKS.product(record.id)];
  if (kind === "customer") return LOCKS.asker({ customerId: record.id, email: record.email });
  const email = kind === "order" ? record.email : undefined;
  return [LOCKS[kind](record.id), ...LOCKS.asker({ customerId: record.customerId, email })];
}
