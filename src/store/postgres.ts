import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import { messageOf, StoreError } from "../base/errors.ts";
import type { Tables } from "./schema.ts";
import type { Store } from "./store.ts";

const WAIT_MS = 15_000;
const MOST_CONNECTIONS = 10;

/** Connection trouble, a lack of resources, a lock that timed out, a server going down, and a refused sign-in. */
const UNAVAILABLE = /^(E[A-Z_]{4,}$|08|53|55P03|57P|28|3D000)/;

function explained(error: unknown, place: string): unknown {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  const dropped = /Connection terminated|timeout exceeded when trying to connect|not queryable/.test(messageOf(error));
  if (!UNAVAILABLE.test(code) && !dropped) return error;
  return new StoreError(`The database at ${place} is not available: ${messageOf(error) || code}.`);
}

export async function openPostgres(url: string): Promise<Store> {
  const { host, pathname } = new URL(url);
  const place = `postgres://${host}${pathname}`;
  // Amounts and their sums stay far below 2^53, so they can be numbers, as they are from SQLite.
  const types = new pg.TypeOverrides();
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: MOST_CONNECTIONS,
    connectionTimeoutMillis: WAIT_MS,
    lock_timeout: WAIT_MS,
  });
  // A connection that the server drops fails its own query. Unheard, the same event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  const rethrow = (error: unknown): Promise<never> => Promise.reject(explained(error, place));
  await sql`select 1`.execute(db).catch((error: unknown) => db.destroy().then(() => rethrow(error)));

  // Writers take turns here first, so that those who wait do not hold the connections that readers need.
  let lastWriter: Promise<unknown> = Promise.resolve();
  return {
    dialect: "postgres",
    place,
    db,
    write(work) {
      const result = lastWriter.then(() =>
        db.transaction().execute(async (tx) => {
          await sql`select pg_advisory_xact_lock(hashtext('redress.' || current_schema()))`.execute(tx);
          return work(tx);
        }),
      );
      lastWriter = result.catch(() => {});
      return result.catch(rethrow);
    },
    close: () => db.destroy(),
  };
}
