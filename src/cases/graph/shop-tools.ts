import { sql } from "kysely";
import { sumOf } from "../../base/lists.ts";
import type { ShopTools } from "../../decide/facts/facts.ts";
import { getBooks } from "../../ledger/books.ts";
import { ordersComeFromFiles } from "../../ledger/order-source.ts";
import type { Customer, RecordKind, RecordsByKind, ShopRecord } from "../../shop/records.ts";
import { emailKey } from "../../shop/references.ts";
import { findProducts, lessHeldStock } from "../../store/find-products.ts";
import { askerKey, findCustomer, findOrders, latestOrders } from "../../store/find-records.ts";
import { ORDERS_UNSEEN, readMeta } from "../../store/meta.ts";
import { getRecord, productsDescribing, recordIn } from "../../store/records.ts";
import type { Db } from "../../store/store.ts";
import { whyImportLags } from "../../store/unfinished-imports.ts";
import { getAllowances, getHistory, type HistoryScope } from "./customer-history.ts";

async function lessPendingCharges(db: Db, customer: Customer | undefined): Promise<Customer | undefined> {
  if (!customer?.paymentMethods?.some(({ balance }) => balance)) return customer;
  const charges = await db
    .selectFrom("actions")
    .select(["method_id", "amount"])
    .where("type", "=", sql.lit("charge"))
    .where("asker", "=", askerKey({ customerId: customer.id }))
    .where("status", "in", ["pending", "unknown", "failed"])
    .execute();
  const paymentMethods = customer.paymentMethods.map((method) => {
    const pending = sumOf(charges, (charge) => (charge.method_id === method.id ? (charge.amount ?? 0) : 0));
    return { ...method, balance: method.balance && Math.max(0, method.balance - pending) };
  });
  return { ...customer, paymentMethods };
}

async function isEmailKnown(db: Db, email: string, exceptCustomerId: string): Promise<boolean> {
  const key = emailKey(email);
  const customer = await db
    .selectFrom("customers")
    .select("id")
    .where("email_key", "=", key)
    .where("id", "<>", exceptCustomerId)
    .limit(1)
    .execute();
  const guest = await db
    .selectFrom("orders")
    .select("id")
    .where("email_key", "=", key)
    .where("customer_id", "is", null)
    .limit(1)
    .execute();
  return customer.length + guest.length > 0;
}

/** The stored shop, net of what cases have reserved. `edits` are read as if they had been saved. */
export function shopTools(db: Db, viewpoint: HistoryScope, edits: readonly ShopRecord[] = []): ShopTools {
  const edited = <Kind extends RecordKind>(kind: Kind, records: RecordsByKind[Kind][]): RecordsByKind[Kind][] =>
    records.map(
      (record) =>
        (edits.findLast((edit) => edit.kind === kind && edit.record.id === record.id)?.record ??
          record) as typeof record,
    );
  return {
    lookupCustomer: async (asker) => lessPendingCharges(db, await findCustomer(db, asker)),
    getOrderHistory: async (asker, limit) => edited("order", await latestOrders(db, asker, limit)),
    findOrders: async (reference, asker) => edited("order", await findOrders(db, reference, asker)),
    getBooks: (orderId) => getBooks(db, orderId, viewpoint.releasing),
    getProducts: async (variantIds) => lessHeldStock(db, edited("product", await productsDescribing(db, variantIds))),
    async getProduct(productId) {
      const product = await getRecord(db, "product", productId);
      return product && (await lessHeldStock(db, edited("product", [product])))[0];
    },
    async searchProducts(terms, limit) {
      const { products, next } = await findProducts(db, terms, limit);
      return { products: await lessHeldStock(db, edited("product", products)), more: next !== undefined };
    },
    async getSubscriptions(customerId) {
      const rows = await db
        .selectFrom("subscriptions")
        .select("data")
        .where("customer_id", "=", customerId)
        .orderBy("id")
        .execute();
      return rows.map((row) => recordIn("subscription", row));
    },
    getHistory: (asker, orderId) => getHistory(db, asker, orderId, viewpoint),
    getAllowances: (asker, orderCurrency) => getAllowances(db, asker, viewpoint, orderCurrency),
    isEmailKnown: (email, exceptCustomerId) => isEmailKnown(db, email, exceptCustomerId),
    whyOrdersUnseen: async () => (await readMeta(db, ORDERS_UNSEEN)) || whyImportLags(db, viewpoint.at),
    whyRecordsLag: async () =>
      (await ordersComeFromFiles(db))
        ? "orders come from a file, which may be behind the shop"
        : whyImportLags(db, viewpoint.at),
  };
}
