import type { ExpressionBuilder, ExpressionWrapper, SqlBool } from "kysely";
import { readMeta, writeMeta } from "../../store/meta.ts";
import type { Tables } from "../../store/schema.ts";
import type { Db, Tx } from "../../store/store.ts";

type Row = ExpressionBuilder<Tables, "meta">;

/** One kind of the connector's own bookkeeping, kept in the store's `meta` table. */
export interface Notes<Value> {
  get(db: Db, name: string): Promise<Value | undefined>;
  put(tx: Tx, name: string, value: Value): Promise<void>;
  /** With `expected`, only if that is still its value. */
  remove(tx: Tx, name: string, expected?: Value): Promise<void>;
  list(db: Db, limit: number): Promise<[name: string, value: Value][]>;
  /** The condition that picks out these notes. */
  all(row: Row): ExpressionWrapper<Tables, "meta", SqlBool>;
}

function notesOf<Value>(kind: string, write: (value: Value) => string, read: (text: string) => Value): Notes<Value> {
  const stem = `shopify:${kind}`;
  const keyOf = (name: string): string => `${stem}:${name}`;
  // The range uses the index. Its ends differ by a letter, because PostgreSQL's collations skip punctuation.
  const end = stem.replace(/.$/, (last) => String.fromCharCode(last.charCodeAt(0) + 1));
  const all: Notes<Value>["all"] = (row) =>
    row.and([row("key", ">", stem), row("key", "<", end), row("key", "like", `${stem}:%`)]);
  return {
    all,
    async get(db, name) {
      const text = await readMeta(db, keyOf(name));
      return text === undefined ? undefined : read(text);
    },
    put: (tx, name, value) => writeMeta(tx, keyOf(name), write(value)),
    async remove(tx, name, expected) {
      const row = tx.deleteFrom("meta").where("key", "=", keyOf(name));
      await (expected === undefined ? row : row.where("value", "=", write(expected))).execute();
    },
    async list(db, limit) {
      const rows = await db.selectFrom("meta").selectAll().where(all).orderBy("value").limit(limit).execute();
      return rows.map(({ key, value }) => [key.slice(stem.length + 1), read(value)]);
    },
  };
}

export const textNotes = (kind: string): Notes<string> => notesOf(kind, String, String);
export const jsonNotes = <Value>(kind: string): Notes<Value> => notesOf<Value>(kind, JSON.stringify, JSON.parse);
