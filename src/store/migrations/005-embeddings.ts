import type { Migration } from "./dialect.ts";

export const embeddings: Migration = () => [
  "create table embeddings (model text not null, digest text not null, vector text not null, primary key (model, digest))",
];
