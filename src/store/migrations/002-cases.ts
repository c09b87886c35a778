import { type Migration, serialKey } from "./dialect.ts";

const SEARCH = {
  sqlite: ["create virtual table case_search using fts5(words, detail = none, prefix = '3')"],
  postgres: [
    "create table case_search (rowid bigint primary key, words text not null)",
    "create index case_search_by_word on case_search using gin (to_tsvector('simple', words))",
  ],
};

export const cases: Migration = (dialect) => [
  `create table cases (
    seq ${serialKey(dialect)}, id text not null unique, version integer not null,
    status text not null, gate text not null, outcome text not null, intent text not null,
    conversation_id text not null, ticket_key text, asker text, order_id text, refused integer not null,
    amount bigint, currency text, policy_version integer not null references policies (version),
    opened_by text not null, assignee text, created_at text not null, updated_at text not null,
    resolved_at text, expires_at text, summary text not null, data text not null)`,
  "create index cases_by_status on cases (status, seq)",
  "create index cases_open on cases (status, gate, seq) where status <> 'resolved'",
  "create index cases_by_conversation on cases (conversation_id)",
  "create index cases_by_ticket on cases (ticket_key) where ticket_key is not null",
  "create index cases_by_asker on cases (asker, seq) where asker is not null",
  "create index cases_by_order on cases (order_id, seq) where order_id is not null",
  "create index cases_by_opener on cases (opened_by, seq)",
  "create index cases_by_assignee on cases (assignee, seq) where assignee is not null",
  "create index cases_by_expiry on cases (expires_at) where expires_at is not null",
  ...SEARCH[dialect],

  "create table requests (key text primary key, digest text not null, case_id text not null)",
  "create table checkpoints (case_id text primary key, version integer not null, graph text not null, data text not null)",

  `create table messages (
    seq ${serialKey(dialect)}, conversation_id text not null, case_id text not null,
    author text not null, kind text not null, text text not null, at text not null)`,
  "create index messages_by_conversation on messages (conversation_id, seq)",

  `create table attachments (
    id text primary key, case_id text not null, name text not null, type text not null,
    content ${dialect === "sqlite" ? "blob" : "bytea"} not null)`,
  "create index attachments_by_case on attachments (case_id)",
];
