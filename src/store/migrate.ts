import { sql } from "kysely";
import { StoreError } from "../base/errors.ts";
import { readMeta, writeMeta } from "./meta.ts";
import { MIGRATIONS } from "./migrations/all.ts";
import type { Db, Store } from "./store.ts";

const HAS_META = {
  sqlite: sql`select 1 from sqlite_master where name = 'meta'`,
  postgres: sql`select 1 from pg_tables where schemaname = current_schema() and tablename = 'meta'`,
};

async function formatOf(db: Db, { dialect, place }: Store): Promise<number> {
  const { rows } = await HAS_META[dialect].execute(db);
  const format = rows.length > 0 ? Number((await readMeta(db, "format")) ?? 0) : 0;
  if (format > MIGRATIONS.length) {
    throw new StoreError(
      `${place} is in store format ${format}, written by a newer Redress; this one reads up to format ` +
        `${MIGRATIONS.length}. Upgrade Redress to open it.`,
    );
  }
  return format;
}

/** Brings a store up to the current format in one transaction, so that it is never left between two. */
export async function migrate(store: Store): Promise<void> {
  if ((await formatOf(store.db, store)) === MIGRATIONS.length) return;
  await store.write(async (tx) => {
    const format = await formatOf(tx, store);
    await sql`create table if not exists meta (key text primary key, value text not null)`.execute(tx);
    for (const statement of MIGRATIONS.slice(format).flatMap((migration) => migration(store.dialect))) {
      await sql.raw(statement).execute(tx);
    }
    await writeMeta(tx, "format", String(MIGRATIONS.length));
  });
}
