import type { PostgresPool, PostgresPoolClient } from "kysely";
import pg from "pg";
import { explained } from "./errors.ts";
import { serverOf, Watchdog } from "./watchdog.ts";

const MOST_CONNECTIONS = 20;
const CONNECTION_WAIT_MS = 15_000;

/** A pool whose errors name their cause, and on which nothing waits long for a database that has gone silent. */
export function openPool(connectionString: string, place: string): PostgresPool {
  // Amounts and their sums stay far below 2^53, so they can be numbers, as they are from SQLite.
  const types = new pg.TypeOverrides();
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const pool = new pg.Pool({
    connectionString,
    types,
    max: MOST_CONNECTIONS,
    connectionTimeoutMillis: CONNECTION_WAIT_MS,
    keepAlive: true,
  });
  const watchdog = new Watchdog(connectionString, place);
  const outagesAtStart = new WeakMap<pg.PoolClient, number>();
  const servers = new WeakMap<pg.PoolClient, string | undefined>();
  const isOutdated = (client: pg.PoolClient): boolean =>
    outagesAtStart.get(client) !== watchdog.outages || servers.get(client) !== watchdog.server;
  // A connection that the server drops fails its own query. Unheard, the same event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) =>
    outagesAtStart.set(
      client.on("error", () => {}),
      watchdog.outages,
    ),
  );

  const watched = <T>(start: () => Promise<T>, server?: string): Promise<T> =>
    watchdog.watch(start, server).catch((error: unknown) => Promise.reject(explained(error, place)));

  async function identify(client: pg.PoolClient): Promise<void> {
    try {
      servers.set(client, await watched(() => serverOf(client)));
      watchdog.reached(servers.get(client));
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  async function checkOut(): Promise<pg.PoolClient> {
    for (;;) {
      let asked: Promise<pg.PoolClient> | undefined;
      const client = await watched(() => {
        asked = pool.connect();
        return asked;
      }).catch((error: unknown) => {
        asked?.then((late) => late.release()).catch(() => {});
        throw error;
      });
      if (!servers.has(client)) await identify(client);
      if (!isOutdated(client)) return client;
      client.release(true);
    }
  }

  return {
    async connect() {
      const client = await checkOut();
      const query = (text: string, values: unknown[]): Promise<pg.QueryResult> =>
        watched(
          () => (isOutdated(client) ? Promise.reject(new Error("Connection terminated")) : client.query(text, values)),
          servers.get(client),
        );
      return { query, release: () => client.release(isOutdated(client)) } as unknown as PostgresPoolClient;
    },
    end: () => pool.end().finally(() => watchdog.stop()),
  };
}
