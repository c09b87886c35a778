import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, open, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { unescape as decode } from "node:querystring";
import { promisify } from "node:util";
import { sql } from "kysely";
import { InputError, messageOf, StoreError } from "../../base/errors.ts";
import { verifyAudit } from "../../ledger/audit-trail.ts";
import { openStore } from "../../store/open-store.ts";
import type { Db, Store } from "../../store/store.ts";
import { postgresSchema } from "./tables.ts";

export interface Backup {
  file: string;
  format: "sqlite" | "pg_dump";
  bytes: number;
  /** What is wrong with the audit trail in it. The file is kept all the same: it may be the only copy there is. */
  problem: string | null;
}

export async function sqliteDamage(db: Db): Promise<string | undefined> {
  const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(db);
  return rows[0]?.integrity_check === "ok" ? undefined : rows[0]?.integrity_check;
}

async function chainProblem(db: Db): Promise<string | null> {
  const chain = await verifyAudit(db);
  return chain.ok ? null : chain.problem;
}

/** `vacuum into` reads one snapshot, and writers carry on meanwhile. */
async function copySqlite({ db }: Store, file: string): Promise<string | null> {
  await sql`vacuum into ${file}`.execute(db).catch((error: unknown) => {
    throw new StoreError(`The backup could not be written: ${messageOf(error)}.`);
  });
  const copy = await openStore({ database: `sqlite:${file}`, create: false });
  try {
    const damage = await sqliteDamage(copy.db);
    if (damage) throw new StoreError(`The backup came out damaged, and was not kept: ${damage}`);
    return await chainProblem(copy.db);
  } finally {
    await copy.close();
  }
}

async function runTool(program: string, args: string[], variables: Record<string, string> = {}): Promise<void> {
  try {
    await promisify(execFile)(program, args, { env: { ...process.env, ...variables } });
  } catch (error) {
    const { code, stderr = "" } = error as { code?: unknown; stderr?: string };
    if (code !== "ENOENT") throw new StoreError(`${program} failed: ${stderr.trim()}`);
    throw new StoreError(`${program} was not found. Install PostgreSQL's client programs, no older than the server.`);
  }
}

async function dumpPostgres({ db }: Store, file: string, database: string): Promise<string | null> {
  // Arguments are visible to every user of the machine, so the password goes in the environment.
  const url = new URL(database);
  const password = url.searchParams.get("password") ?? decode(url.password);
  url.password = "";
  url.search = url.search.replace(/(?<=[?&])password=[^&]*&?/, "").replaceAll("+", "%20");
  const schema = `--schema="${(await postgresSchema(db)).replaceAll('"', '""')}"`;
  const args = ["--format=custom", "--no-password", schema, `--file=${file}`, `--dbname=${url.href}`];
  await runTool("pg_dump", args, password ? { PGPASSWORD: password } : {});
  await runTool("pg_restore", [`--file=${process.platform === "win32" ? "nul" : "/dev/null"}`, file]);
  return chainProblem(db);
}

/** Writes a backup while the store is in use. The file appears only when it is whole. PostgreSQL needs its `url`. */
export async function backUpStore(store: Store, file: string, url = ""): Promise<Backup> {
  if (existsSync(file)) throw new InputError(`${file} exists already, and a backup never replaces a file`);
  const folder = await mkdtemp(join(dirname(file), `.${basename(file)}-`)).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" ? "there is no such folder" : error.code;
    throw new InputError(`a backup cannot be written in ${dirname(file)}: ${cause}`);
  });
  try {
    const part = join(folder, "part");
    const isSqlite = store.dialect === "sqlite";
    const problem = isSqlite ? await copySqlite(store, part) : await dumpPostgres(store, part, url);
    const handle = await open(part, "r+");
    await Promise.all([handle.chmod(0o600), handle.sync()]).finally(() => handle.close());
    await rename(part, file);
    return { file, format: isSqlite ? "sqlite" : "pg_dump", bytes: (await stat(file)).size, problem };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
