import { type Kysely, type RawBuilder, sql, type Transaction } from "kysely";
import type { DialectName } from "./migrations/dialect.ts";
import type { Tables } from "./schema.ts";

export type Db = Kysely<Tables>;
export type Tx = Transaction<Tables>;

export interface Store {
  dialect: DialectName;
  /** The file, or the server and database without a password. */
  place: string;
  /** For reads. Inside `write`, use its transaction instead: SQLite has one connection, and this would wait for it. */
  db: Db;
  /**
   * One transaction, and the only writer on the database while it lasts, across every process. What it reads
   * therefore still holds when it commits. It must not wait on anything outside the database.
   */
  write<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** The next `seq` of a table. With one writer at a time, these have no gaps and follow the order of commits. */
export function nextSeq(table: keyof Tables): RawBuilder<number> {
  return sql<number>`(select coalesce(max(seq), 0) + 1 from ${sql.table(table)})`;
}
