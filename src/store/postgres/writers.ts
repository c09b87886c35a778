import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { CompiledQuery } from "kysely";
import pg from "pg";
import type { Db, Store, Tx } from "../store.ts";
import { runTransaction, type Sharing } from "../transaction.ts";
import { isLockTimeout } from "./errors.ts";

const LOCK_WAIT_MS = 15_000;
/** The server ends a transaction whose client has been silent this long, which frees the locks of a frozen node. */
const LONGEST_SILENCE_MS = 10_000;
/** Every write queues behind one that waits for the whole shop, so that one steps back when it has waited this long. */
const SHOP_WAIT_MS = 500;
const STEP_BACK_MS = 250;

const SHOP = "hashtext('redress.' || current_schema())";
// Set for each transaction, because PgBouncer refuses settings at startup, and shares a session's among clients.
const BEGIN = `begin; set local idle_in_transaction_session_timeout = ${LONGEST_SILENCE_MS}`;
const LIMIT_LOCK_WAITS = `set local lock_timeout = ${LOCK_WAIT_MS}`;

/** Several statements in one round trip. */
const send = (db: Db, ...statements: string[]): Promise<unknown> =>
  db.executeQuery(CompiledQuery.raw(statements.join("; ")));

function locking(names: readonly string[]): string {
  const keys = [...new Set(names)].map((name) => createHash("sha256").update(name).digest().readInt32BE());
  return `select take_locks(array[${keys.join()}]::integer[])`;
}

async function beginAlone(db: Db): Promise<void> {
  const waitBriefly = `set local lock_timeout = ${SHOP_WAIT_MS}`;
  for (const until = performance.now() + LOCK_WAIT_MS; ; await sleep(STEP_BACK_MS)) {
    try {
      await send(db, BEGIN, waitBriefly, `select pg_advisory_xact_lock(${SHOP})`, LIMIT_LOCK_WAITS);
      return;
    } catch (error) {
      if (!isLockTimeout(error) || performance.now() > until) throw error;
      await send(db, "rollback");
    }
  }
}

async function beginShared(db: Db, names: readonly string[], calls: string[]): Promise<Sharing> {
  await send(db, BEGIN, LIMIT_LOCK_WAITS, `select pg_advisory_xact_lock_shared(${SHOP})`, locking(names));
  const held = new Set(names);
  return {
    async lock(more) {
      const missing = more.filter((name) => !held.has(name));
      if (missing.length === 0) return false;
      await send(db, locking(missing));
      for (const name of missing) held.add(name);
      return true;
    },
    callAtCommit(name, values) {
      const literals = values.map((value) => (typeof value === "string" ? pg.escapeLiteral(value) : String(value)));
      calls.push(`select ${name}(${literals.join()})`);
    },
  };
}

function transact<T>(pool: Db, work: (tx: Tx) => Promise<T>, names: readonly string[] | undefined): Promise<T> {
  return pool.connection().execute(async (db) => {
    try {
      const calls: string[] = [];
      const sharing = names ? await beginShared(db, names, calls) : await beginAlone(db);
      const result = await runTransaction(db, work, sharing ?? undefined);
      // After an error that was caught, a bare commit would roll back in silence.
      await send(db, "select 1", ...calls, "commit");
      return result;
    } catch (error) {
      await send(db, "rollback").catch(() => {});
      throw error;
    }
  });
}

/** Writes that touch the same thing take turns here first, so that those who wait do not use up the connections. */
export function writerFor(pool: Db): Store["write"] {
  const last = new Map<string, Promise<unknown>>();
  return async (work, touches) => {
    const names = typeof touches === "function" ? await touches() : touches;
    const queues = names ?? [SHOP];
    const result = Promise.all(queues.map((name) => last.get(name))).then(() => transact(pool, work, names));
    const ended: Promise<void> = result
      .catch(() => {})
      .then(() => {
        for (const name of queues) if (last.get(name) === ended) last.delete(name);
      });
    for (const name of queues) last.set(name, ended);
    return result;
  };
}
