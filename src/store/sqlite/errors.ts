import Database from "better-sqlite3";
import { messageOf, StoreError } from "../../base/errors.ts";

export const MOVED = "this store has been moved to PostgreSQL and is read-only. Set DATABASE_URL to the new database";

const CAUSES: [code: string, cause: string][] = [
  ["SQLITE_BUSY", "is locked by another process. Try again when that has finished"],
  ["SQLITE_FULL", "cannot grow, because the disk is full. Free some space and try again"],
  ["SQLITE_IOERR", "could not be read or written. Check the disk and its free space"],
  ["SQLITE_READONLY", "is read-only. Check the permissions of the file and its folder"],
  ["SQLITE_CANTOPEN", "cannot be opened. Check the permissions of the file and its folder"],
  ["SQLITE_NOTADB", "is not a database"],
  ["SQLITE_CORRUPT", "is damaged. Restore it from a backup"],
];

export function isBusy(error: unknown): boolean {
  return error instanceof Database.SqliteError && error.code.startsWith("SQLITE_BUSY");
}

export function explained(error: unknown, path: string): unknown {
  if (!(error instanceof Database.SqliteError)) return error;
  if (error.message === MOVED) return new StoreError(MOVED);
  const cause = CAUSES.find(([code]) => error.code.startsWith(code))?.[1];
  return cause
    ? new StoreError(`${path} ${cause} (${messageOf(error)}). Nothing was half written.`, { cause: error.code })
    : error;
}
