import { appendOnly, type Migration } from "./dialect.ts";

const RECORD = "id text primary key, data text not null, baseline text";

export const shop: Migration = (dialect) => [
  `create table policies (
    version integer primary key, source text not null, published_at text not null, published_by text not null, note text)`,
  ...appendOnly(dialect, "policies"),

  `create table customers (${RECORD}, id_key text not null, email_key text, contact_changed_at text)`,
  "create index customers_by_key on customers (id_key)",
  "create index customers_by_email on customers (email_key) where email_key is not null",

  `create table orders (${RECORD}, id_key text not null, number_key text, digits text,
    customer_id text, email_key text, placed_at text not null, returned integer not null)`,
  "create index orders_by_key on orders (id_key)",
  "create index orders_by_number on orders (number_key) where number_key is not null",
  "create index orders_by_digits on orders (digits) where digits is not null",
  "create index orders_by_customer on orders (customer_id, placed_at, returned) where customer_id is not null",
  "create index orders_by_email on orders (email_key, customer_id, placed_at) where email_key is not null",
  "create index orders_by_date on orders (placed_at, id)",

  `create table products (${RECORD})`,
  "create table variants (id text primary key, product_id text not null)",
  `create table subscriptions (${RECORD}, customer_id text)`,
  "create index subscriptions_by_customer on subscriptions (customer_id)",
];
