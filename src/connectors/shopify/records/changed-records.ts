import { InputError } from "../../../base/errors.ts";
import { uniqueBy } from "../../../base/lists.ts";
import { now } from "../../../engine/engine.ts";
import type { Customer, Order, Product, ShopRecord } from "../../../shop/records.ts";
import { LOCKS, touchesOfRecord } from "../../../store/lock-names.ts";
import { getRecord } from "../../../store/records.ts";
import type { Tx } from "../../../store/store.ts";
import { isShared, lock } from "../../../store/transaction.ts";
import type { Api } from "../api/client.ts";
import { readProduct } from "../api/read.ts";
import type { ShopifyCustomer, ShopifyOrder, ShopifyProduct } from "../api/shapes.ts";
import type { Connection } from "../connection.ts";
import { type Linked, numberOf } from "../ids.ts";
import { customerOf } from "./customer.ts";
import { noticeDifference, paysADifference } from "./differences.ts";
import { orderIdOf, orderOf, productIdsOf } from "./order.ts";
import { productOf } from "./product.ts";

/** What has been read from Shopify, and is yet to be stored. */
export interface ChangedRecords {
  currency: string;
  products: ShopifyProduct[];
  customers: ShopifyCustomer[];
  orders: ShopifyOrder[];
}

/** Adds the products that the orders hold and the store lacks, without which their lines would name no variant. */
export async function changedRecordsOf(
  connection: Connection,
  api: Api,
  { products = [], customers = [], orders = [] }: Partial<ChangedRecords>,
): Promise<ChangedRecords> {
  const all = [...products];
  for (const id of productIdsOf(orders)) {
    if (
      all.some((each) => each.id === id) ||
      (await getRecord(connection.engine.store.db, "product", numberOf({ id })))
    )
      continue;
    const product = await readProduct(api, id);
    if (product) all.push(product);
  }
  const buyers = orders.flatMap((order) => order.customer ?? []);
  return {
    currency: await connection.currency(api),
    products: all,
    customers: uniqueBy([...customers, ...buyers], ({ id }) => id),
    orders,
  };
}

/** Locks the records that `recordsOf` will read, under the ids that it will give them. */
export async function lockChanged(tx: Tx, { products, customers, orders }: ChangedRecords): Promise<void> {
  if (!isShared(tx)) return;
  const names = products.map((product) => LOCKS.product(numberOf(product)));
  for (const customer of customers)
    names.push(...touchesOfRecord({ kind: "customer", record: await customerOf(tx, customer) }));
  const holders = new Map<string, string>();
  for (const order of orders.filter((each) => !paysADifference(each)))
    names.push(LOCKS.order(await orderIdOf(tx, order, holders)));
  await lock(tx, names);
}

/** A page that was slow to be stored must not undo what a webhook has brought in since. */
async function isOutdated(tx: Tx, kind: "order" | "customer", record: Linked<Order | Customer>): Promise<boolean> {
  const stored: Linked<Order | Customer> | undefined = await getRecord(tx, kind, record.id);
  return Date.parse(stored?.shopifyUpdatedAt ?? "") > Date.parse(record.shopifyUpdatedAt ?? "");
}

/** Converts Shopify's changes to shop records. One that cannot be read is passed to `onUnreadable` and left out. */
export async function recordsOf(
  { settings, engine }: Connection,
  tx: Tx,
  changed: ChangedRecords,
  onUnreadable: (problem: string) => void,
): Promise<ShopRecord[]> {
  const records: ShopRecord[] = [];
  const unreadable =
    (name: string) =>
    (error: unknown): undefined => {
      if (!(error instanceof InputError)) throw error;
      onUnreadable(`${name} cannot be read from Shopify: ${error.message}.`);
    };

  const products = new Map<string, Product>();
  const skus = new Set<string>();
  for (const product of changed.products) {
    const record = await productOf(tx, product, changed.currency, skus).catch(
      unreadable(`Product ${numberOf(product)}`),
    );
    if (!record) continue;
    // Shopify's stock count already includes what Redress has sent and restocked, so it replaces Redress's own count.
    await tx
      .updateTable("products")
      .set({ baseline: null })
      .where("id", "=", record.id)
      .where("baseline", "is not", null)
      .execute();
    records.push({ kind: "product", record });
    products.set(record.id, record);
  }
  for (const id of productIdsOf(changed.orders)) {
    const product = products.get(numberOf({ id })) ?? (await getRecord(tx, "product", numberOf({ id })));
    if (product) products.set(product.id, product);
  }

  const customerIds = new Map<string | undefined, string>();
  for (const customer of changed.customers) {
    const record = await customerOf(tx, customer);
    customerIds.set(customer.id, record.id);
    if (!(await isOutdated(tx, "customer", record))) records.push({ kind: "customer", record });
  }

  const names = new Map<string, string>();
  for (const order of changed.orders) {
    if (paysADifference(order)) {
      await noticeDifference(tx, order, now(engine));
      continue;
    }
    const id = await orderIdOf(tx, order, names);
    const context = {
      id,
      customerId: customerIds.get(order.customer?.id),
      products,
      finalSaleTag: settings.finalSaleTag,
    };
    const record = await orderOf(tx, order, context).catch(unreadable(`Order ${order.name}`));
    if (record && !(await isOutdated(tx, "order", record))) records.push({ kind: "order", record });
  }
  return records;
}
