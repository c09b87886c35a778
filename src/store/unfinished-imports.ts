import type { Instant } from "../base/time.ts";
import { readMeta, writeMeta } from "./meta.ts";
import type { Db, Tx } from "./store.ts";

const KEY = "unfinished_imports";
const READING = "imports_reading";

/** A large import that has stored some of its records. It is either still running, or was cut short. */
export interface UnfinishedImport {
  digest: string;
  source: string;
  stored: number;
  records: number;
  /** When it last stored a batch. */
  at: Instant;
}

export async function unfinishedImports(db: Db): Promise<UnfinishedImport[]> {
  return JSON.parse((await readMeta(db, KEY)) ?? "[]");
}

export function saveUnfinishedImports(tx: Tx, imports: readonly UnfinishedImport[]): Promise<void> {
  return writeMeta(tx, KEY, JSON.stringify(imports));
}

async function importsReading(db: Db, at: Instant): Promise<{ id: string; until: Instant }[]> {
  const marks: { id: string; until: Instant }[] = JSON.parse((await readMeta(db, READING)) ?? "[]");
  return marks.filter(({ until }) => until > at);
}

/** Without `until`, the mark is taken away. */
export async function markImportReading(tx: Tx, id: string, at: Instant, until?: Instant): Promise<void> {
  const marks = (await importsReading(tx, at)).filter((mark) => mark.id !== id);
  if (until) marks.push({ id, until });
  if (marks.length > 0) await writeMeta(tx, READING, JSON.stringify(marks));
  else await tx.deleteFrom("meta").where("key", "=", READING).execute();
}

/** Why a customer or an order that is not on record must not be refused. */
export async function whyImportLags(db: Db, at: Instant): Promise<string | undefined> {
  const isUnderWay = (await unfinishedImports(db)).length > 0 || (await importsReading(db, at)).length > 0;
  return isUnderWay ? "an import has not finished" : undefined;
}
