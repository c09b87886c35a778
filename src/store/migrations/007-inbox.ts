import { paidByDay } from "./007-paid-by-day.ts";
import { writers } from "./007-writers.ts";
import { guard, type Migration, serialKey } from "./dialect.ts";

export const inbox: Migration = (dialect) => [
  "alter table cases add column topic text",
  "alter table cases add column priority integer not null default 1",
  "create index cases_open_by_priority on cases (status, gate, priority, seq) where status <> 'resolved'",
  "create index cases_open_by_topic on cases (status, gate, priority, topic, intent) where status <> 'resolved'",
  "create index actions_unsigned_by_asker on actions (asker, created_at) where automatic_day is not null",
  "create index cases_by_topic on cases (topic, seq) where topic is not null",

  `create table articles (
    seq ${serialKey(dialect)}, id text not null unique, title text not null, text text not null, language text,
    version integer not null, case_id text, updated_at text not null, updated_by text not null)`,

  `create table reader_examples (
    seq ${serialKey(dialect)}, id text not null unique, text text not null, label text not null, status text not null,
    case_id text, asker text, created_at text not null, created_by text not null)`,
  "create index reader_examples_by_case on reader_examples (case_id) where case_id is not null",
  "create index reader_examples_by_status on reader_examples (status, seq)",

  `create table idempotent_requests (
    id text primary key, digest text not null, state text not null, reply text, created_at text not null)`,
  "create index idempotent_requests_by_age on idempotent_requests (created_at)",

  "alter table customers add column name_words text",
  "alter table customers add column phone_digits text",
  "alter table orders add column tracking_words text",
  "create index orders_by_tracking on orders (tracking_words, id) where tracking_words is not null",
  // SQL cannot work out the words for the rows that are already there, so these mark the tables for `reindexSearch`.
  ...["customers", "orders", "cases"].map(
    (table) => `insert into meta (key, value) select 'reindex_${table}', '' where exists (select 1 from ${table})`,
  ),

  "create index actions_by_date on actions (updated_at, currency, type, kind, status, amount) where amount is not null",

  "alter table chat_threads add column visitor text",
  "create index chat_threads_by_visitor on chat_threads (visitor) where visitor is not null",

  // Searches rely on the order of bytes, which PostgreSQL does not use unless it is told to.
  `create table product_words (${["word", "product_id"]
    .map((column) => `${column} text ${dialect === "sqlite" ? "" : 'collate "C"'} not null`)
    .join(", ")}, primary key (word, product_id))`,
  "create index product_words_by_product on product_words (product_id)",
  "create index variants_by_product on variants (product_id)",
  "insert into meta (key, value) select 'reindex_products', '' where exists (select 1 from products)",

  // Goodwill has a cap for each currency.
  dialect === "sqlite" ? "drop trigger actions_within_bound" : "drop function actions_within_bound cascade",
  ...guard(dialect, {
    name: "actions_within_bound",
    event: "after insert",
    table: "actions",
    condition: `new.bound < (select sum(amount) from actions
      where bound_key = new.bound_key and status <> 'cancelled' and created_at >= coalesce(new.bound_since, '')
      and (currency = new.currency or coalesce(new.kind, '') <> 'goodwill'))`,
    message: "this payout would pass the money collected, or the cap on goodwill",
  }),

  `create table return_labels (
    id text primary key, case_id text not null, amount bigint not null, currency text not null, status text not null,
    bought_at text not null, check_at text)`,
  "create index return_labels_by_date on return_labels (bought_at)",
  "create index return_labels_to_check on return_labels (check_at) where check_at is not null",

  `create table checkouts (
    id text primary key, action_id text not null, case_id text not null, provider text not null, url text not null,
    created_at text not null, due_at text)`,
  "create index checkouts_live on checkouts (case_id) where due_at is not null",
  "create index checkouts_due on checkouts (due_at) where due_at is not null",
  `create index cases_in_shadow on cases (seq) where summary like '%"resolution":"shadow"%'`,

  `create table proof_links (
    id text primary key, case_id text not null, email_key text not null, to_writer integer not null,
    created_at text not null)`,
  "create index proof_links_by_email on proof_links (email_key, created_at)",
  "create index proof_links_by_age on proof_links (created_at)",
  "create table proof_tokens (digest text primary key, link_id text not null)",
  "create index proof_tokens_by_link on proof_tokens (link_id)",

  `create table helpdesk_tickets (
    system text not null, ticket_id text not null, url text not null, continued_in text, agent_answered_at text,
    due_at text, hints integer not null, failures integer not null, problem text, primary key (system, ticket_id))`,
  "create index helpdesk_tickets_due on helpdesk_tickets (system, due_at) where due_at is not null",
  "create index helpdesk_tickets_continued on helpdesk_tickets (system, continued_in) where continued_in is not null",

  `create table mailbox_messages (
    digest text primary key, id_digest text, sender_digest text, arrived_ms bigint not null, done integer not null)`,
  "create unique index mailbox_messages_by_id on mailbox_messages (id_digest) where id_digest is not null",
  "create index mailbox_messages_by_sender on mailbox_messages (sender_digest, arrived_ms) where sender_digest is not null",

  "create table staff_factors (staff_id text primary key, seed text not null, last_step integer not null)",
  "create table staff_recovery_codes (digest text primary key, staff_id text not null)",
  `create table staff_guesses (
    staff_id text not null, secret text not null, failures integer not null, locked_until text,
    primary key (staff_id, secret))`,
  'alter table staff_sessions add column "factorAt" text',
  'alter table staff_sessions add column "pendingSeed" text',

  ...writers(dialect),
  ...paidByDay(dialect),
];
