import { sql } from "kysely";
import type { Store } from "../../src/store/store.ts";

const TABLES = {
  sqlite: sql<{ name: string }>`select name from sqlite_master where type = 'table'`,
  postgres: sql<{ name: string }>`select tablename as name from pg_tables where schemaname = current_schema()`,
};

/** The tables, a search index's own included, in which any value matches. */
export async function tablesHolding({ db, dialect }: Store, pattern: RegExp) {
  const found = [];
  for (const { name } of (await TABLES[dialect].execute(db)).rows) {
    const { rows } = await sql<object>`select * from ${sql.id(name)}`.execute(db);
    if (rows.some((row) => Object.values(row).some((value) => pattern.test(String(value))))) found.push(name);
  }
  return found.sort();
}

export const PHOTO = {
  name: "photo.png",
  content: Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR Quillfeather", "latin1"),
};
