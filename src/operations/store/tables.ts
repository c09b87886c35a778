import { sql } from "kysely";
import type { Db } from "../../store/store.ts";

/** In the order of their creation, which puts a table after those that it refers to. A search index's own are left out. */
export async function sqliteTables(db: Db): Promise<{ name: string; type: "table" | "virtual" }[]> {
  const { rows } = await sql<{ name: string; type: "table" | "virtual" }>`
    select list.name, list.type from sqlite_master as made
    join pragma_table_list as list on list.name = made.name and list.schema = 'main'
    where list.type in ('table', 'virtual') and list.name not glob 'sqlite_*' order by made.rowid`.execute(db);
  return rows;
}

export async function sqliteColumns(db: Db, table: string): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`select name from pragma_table_info(${table})`.execute(db);
  return rows.map(({ name }) => name);
}

export async function postgresColumns(db: Db, table: string): Promise<{ name: string; type: string }[]> {
  const { rows } = await sql<{ name: string; type: string }>`
    select column_name as name, data_type as type from information_schema.columns
    where table_schema = current_schema() and table_name = ${table} order by ordinal_position`.execute(db);
  return rows;
}

export async function postgresSchema(db: Db): Promise<string> {
  return (await sql<{ name: string }>`select current_schema() as name`.execute(db)).rows[0]?.name ?? "";
}

export async function rowsIn(db: Db, table: string): Promise<number> {
  const { rows } = await sql<{ count: number }>`select count(*) as count from ${sql.id(table)}`.execute(db);
  return rows[0]?.count ?? 0;
}
