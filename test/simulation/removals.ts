import { type KyselyPlugin, sql } from "kysely";
import type { Store } from "../../src/store/store.ts";

export type Removed = "idempotency key" | "reservation";

/** Makes an order's books show only what has been paid, as if approving set nothing aside. For SQLite. */
export async function withoutReservations(store: Store): Promise<Store> {
  for (const trigger of ["actions_within_bound", "claims_within_bound"])
    await sql`drop trigger ${sql.ref(trigger)}`.execute(store.db);
  const readsOfBooks = new WeakSet<object>();
  const plugin: KyselyPlugin = {
    transformQuery({ node, queryId }) {
      const text = store.db.getExecutor().compileQuery(node, queryId).sql;
      if (/^select \* from ("claims"|"actions" where "order_id" = \? and "status")/.test(text))
        readsOfBooks.add(queryId);
      return node;
    },
    async transformResult({ result, queryId }) {
      if (!readsOfBooks.has(queryId)) return result;
      return { ...result, rows: result.rows.filter(({ status }) => status === "succeeded") };
    },
  };
  return {
    ...store,
    db: store.db.withPlugin(plugin),
    write: (work) => store.write((tx) => work(tx.withPlugin(plugin))),
  };
}
