import Database from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
} from "kysely";
import { messageOf, StoreError } from "../base/errors.ts";
import type { Tables } from "./schema.ts";
import type { Store } from "./store.ts";

const LOCK_WAIT_MS = 15_000;
const MOST_STATEMENTS_KEPT = 500;

const CAUSES: [code: string, cause: string][] = [
  ["SQLITE_BUSY", "is locked by another process. Try again when that has finished"],
  ["SQLITE_FULL", "cannot grow, because the disk is full. Free some space and try again"],
  ["SQLITE_IOERR", "could not be read or written. Check the disk and its free space"],
  ["SQLITE_READONLY", "is read-only. Check the permissions of the file and its folder"],
  ["SQLITE_CANTOPEN", "cannot be opened. Check the permissions of the file and its folder"],
  ["SQLITE_NOTADB", "is not a database"],
  ["SQLITE_CORRUPT", "is damaged. Restore it from a backup"],
];

function explained(error: unknown, path: string): unknown {
  const cause = error instanceof Database.SqliteError && CAUSES.find(([code]) => error.code.startsWith(code))?.[1];
  return cause ? new StoreError(`${path} ${cause} (${messageOf(error)}). Nothing was half written.`) : error;
}

/** A plain `begin` takes the write lock only at the first write, by when what it has read may be out of date. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

function withKeptStatements(database: Database.Database): SqliteDatabase {
  const statements = new Map<string, Database.Statement>();
  return {
    get inTransaction() {
      return database.inTransaction;
    },
    close: () => database.close(),
    prepare(text) {
      const kept = statements.get(text);
      if (kept) return kept;
      if (statements.size >= MOST_STATEMENTS_KEPT) statements.clear();
      const statement = database.prepare(text);
      statements.set(text, statement);
      return statement;
    },
  };
}

function connect(path: string, lockWaitMs: number): Database.Database {
  try {
    const database = new Database(path, { timeout: lockWaitMs });
    if (database.pragma("journal_mode", { simple: true }) !== "wal") database.pragma("journal_mode = WAL");
    database.pragma("synchronous = FULL");
    database.pragma("secure_delete = FAST");
    return database;
  } catch (error) {
    throw explained(error, path);
  }
}

export function openSqlite(path: string, lockWaitMs = LOCK_WAIT_MS): Store {
  const config = { database: withKeptStatements(connect(path, lockWaitMs)) };
  const dialect = new SqliteDialect(config);
  dialect.createDriver = () => new ImmediateDriver(config);
  const db = new Kysely<Tables>({ dialect });
  return {
    dialect: "sqlite",
    place: path,
    db,
    write: (work) =>
      db
        .transaction()
        .execute(work)
        .catch((error: unknown) => Promise.reject(explained(error, path))),
    close: () => db.destroy(),
  };
}
