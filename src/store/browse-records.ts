import { sql } from "kysely";
import { uniqueBy } from "../base/lists.ts";
import type { Customer, Order } from "../shop/records.ts";
import { findCustomer, findOrders, latestOrders } from "./find-records.ts";
import { recordIn } from "./records.ts";
import type { Db } from "./store.ts";

export interface Browse {
  search?: string;
  /** The id of the last record of the page before. */
  cursor?: string;
  limit: number;
}

/** Newest first. A search is for an order's id or number, or its customer's id or email, and gives one page. */
export async function browseOrders(db: Db, { search, cursor, limit }: Browse): Promise<Order[]> {
  if (search) {
    const customer = await findCustomer(db, search.includes("@") ? { email: search } : { customerId: search });
    const theirs = await latestOrders(db, { customerId: customer?.id, email: customer?.email ?? search }, limit);
    return uniqueBy([...(await findOrders(db, search)), ...theirs], ({ id }) => id).slice(0, limit);
  }
  let rows = db.selectFrom("orders").select("data").orderBy("placed_at", "desc").orderBy("id", "desc").limit(limit);
  if (cursor)
    rows = rows.where(sql<boolean>`(placed_at, id) < (select placed_at, id from orders where id = ${cursor})`);
  return (await rows.execute()).map((row) => recordIn("order", row));
}

/** By id. A search is for any part of a name, or for an id or an email address. */
export async function browseCustomers(
  db: Db,
  { search, cursor = "", limit }: Browse,
  dialect: string,
): Promise<Customer[]> {
  const exact = search && (await findCustomer(db, search.includes("@") ? { email: search } : { customerId: search }));
  if (exact) return cursor ? [] : [exact];
  let rows = db.selectFrom("customers").select("data").where("id", ">", cursor).orderBy("id").limit(limit);
  const name = dialect === "sqlite" ? sql`data ->> 'name'` : sql`cast(data as json) ->> 'name'`;
  if (search)
    rows = rows.where(sql<boolean>`lower(${name}) like lower(${`%${search.replace(/[!%_]/g, "!$&")}%`}) escape '!'`);
  return (await rows.execute()).map((row) => recordIn("customer", row));
}
