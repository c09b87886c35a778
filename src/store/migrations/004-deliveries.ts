import { type Migration, serialKey } from "./dialect.ts";

export const deliveries: Migration = (dialect) => [
  `create table deliveries (
    seq ${serialKey(dialect)}, channel text not null, event text not null, case_id text,
    status text not null, attempts integer not null, due_at text, problem text, created_at text not null,
    unique (channel, event))`,
  "create index deliveries_due on deliveries (channel, due_at) where due_at is not null",
];
