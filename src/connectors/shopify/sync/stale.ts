import type { Instant } from "../../../base/time.ts";
import { makeChange, now, SYSTEM } from "../../../engine/engine.ts";
import { BY_HAND } from "../../../ledger/outcomes.ts";
import { upsertRecords } from "../../../ledger/upsert-records.ts";
import { LOCKS } from "../../../store/lock-names.ts";
import { getRecord } from "../../../store/records.ts";
import type { Tx } from "../../../store/store.ts";
import { ONE_CUSTOMER, PRODUCTS_OF_STOCK } from "../api/queries.ts";
import { readProduct } from "../api/read.ts";
import type { ShopifyProduct } from "../api/shapes.ts";
import type { Connection } from "../connection.ts";
import { numberOf, SHOPIFY, shopifyIdOf } from "../ids.ts";
import { textNotes } from "../notes.ts";
import { type ChangedRecords, changedRecordsOf } from "../records/changed-records.ts";
import { soldOut } from "../records/product.ts";
import { saveChanged } from "./save.ts";
import { readOrderIfAble } from "./streams.ts";

/** The records to read again, oldest first, by global id. Many events about one record make one note. */
const STALE = textNotes("stale");
const MARKS = textNotes("mark");

/**
 * `cause` distinguishes this note from an earlier one being processed, so that finishing that one does not delete it.
 */
export function markStale(tx: Tx, id: string, at: Instant, cause: string): Promise<void> {
  return STALE.put(tx, id, `${at} ${cause}`);
}

async function retireProduct({ engine }: Connection, id: string): Promise<void> {
  await makeChange(
    engine,
    SYSTEM,
    async (change) => {
      const product = await getRecord(change.tx, "product", numberOf({ id }));
      if (product)
        await upsertRecords(
          change,
          [{ kind: "product", record: { ...product, variants: soldOut(product.variants) } }],
          SHOPIFY,
        );
    },
    [LOCKS.product(numberOf({ id }))],
  );
}

async function readProducts(connection: Connection, ids: readonly string[]): Promise<ShopifyProduct[]> {
  const products: ShopifyProduct[] = [];
  for (const id of ids) {
    const product = await readProduct(connection.patient, id);
    if (product) products.push(product);
    else await retireProduct(connection, id);
  }
  return products;
}

async function readAgain(connection: Connection, id: string): Promise<Partial<ChangedRecords>> {
  if (id.includes("/Product/")) return { products: await readProducts(connection, [id]) };
  if (id.includes("/InventoryItem/")) {
    const { inventoryItem } = await connection.patient.call(PRODUCTS_OF_STOCK, { id });
    return {
      products: await readProducts(connection, inventoryItem?.variants?.nodes.map(({ product }) => product.id) ?? []),
    };
  }
  if (id.includes("/Customer/")) {
    const { customer } = await connection.patient.call(ONE_CUSTOMER, { id });
    return { customers: customer ? [customer] : [] };
  }
  const order = await readOrderIfAble(connection, id);
  return { orders: order ? [order] : [] };
}

/** Reads one stale record again. `false` means that there was none. */
export async function refreshStale(connection: Connection): Promise<boolean> {
  const { engine } = connection;
  const [[id, note] = []] = await STALE.list(engine.store.db, 1);
  if (!id) return false;
  try {
    await saveChanged(
      connection,
      await changedRecordsOf(connection, connection.patient, await readAgain(connection, id)),
      ({ tx }) => STALE.remove(tx, id, note),
    );
    return true;
  } catch (error) {
    // Moves the record to the back of the queue, so that one that always fails does not block the others.
    await engine.store.write((tx) => markStale(tx, id, now(engine), "~"), [LOCKS.shopifySync]);
    throw error;
  }
}

/**
 * What a person did in Shopify counted as an outside change until they marked the action as done, so the record must be
 * read again.
 */
export async function markDoneByHand({ engine }: Connection): Promise<void> {
  const { db } = engine.store;
  const at = now(engine);
  const since = (await MARKS.get(db, BY_HAND)) ?? "";
  const actions = await db
    .selectFrom("actions")
    .select(["id", "order_id", "updated_at"])
    .where("provider", "=", BY_HAND)
    .where("updated_at", ">=", since)
    .execute();
  if (actions.length === 0) return;
  await engine.store.write(
    async (tx) => {
      for (const action of actions) {
        const id = shopifyIdOf(await getRecord(tx, "order", action.order_id));
        if (id) await markStale(tx, id, at, action.id);
      }
      await MARKS.put(tx, BY_HAND, at);
    },
    [LOCKS.shopifySync],
  );
}
