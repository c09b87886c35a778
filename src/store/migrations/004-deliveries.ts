import { type Migration, serialKey } from "./dialect.ts";

export const deliveries: Migration = (dialect) => [
  `create table deliveries (
    seq ${serialKey(dialect)}, channel text not null, event text not null, audit_seq bigint not null,
    case_id text not null, status text not null, attempts integer not null, due_at text, problem text,
    created_at text not null, unique (channel, event, audit_seq))`,
  "create index deliveries_due on deliveries (channel, due_at) where due_at is not null",
  "create index deliveries_by_case on deliveries (case_id, seq)",
  "create index deliveries_failed on deliveries (channel) where status = 'failed'",

  "create table erasures (digest text primary key, erased_at text not null)",
];
