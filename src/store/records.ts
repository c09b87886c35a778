import { pagedBy } from "../base/paged.ts";
import { keysOfName } from "../language/items/product-words.ts";
import { skuRecordId } from "../shop/goods-marks.ts";
import type { Order, RecordKind, RecordsByKind, ShopRecord } from "../shop/records.ts";
import { emailKey, referenceKey, trailingDigits } from "../shop/references.ts";
import { prepared } from "./prepared.ts";
import { nameWords, parcelWords, phoneDigits } from "./search-words.ts";
import type { Db, Tx } from "./store.ts";

export const TABLE_OF = {
  customer: "customers",
  product: "products",
  order: "orders",
  subscription: "subscriptions",
} as const satisfies Record<RecordKind, string>;

/** A record with what the shop last said of it, where Redress has edited it since. */
export type StoredRecord = ShopRecord & { baseline: string | null };

export function recordIn<Kind extends RecordKind>(_kind: Kind, row: { data: string }): RecordsByKind[Kind] {
  return JSON.parse(row.data);
}

function selectFrom(
  table: (typeof TABLE_OF)[RecordKind],
): (db: Db, by: { id: string }) => Promise<{ data: string; baseline: string | null }[]> {
  return prepared((db, { id }) => db.selectFrom(table).select(["data", "baseline"]).where("id", "=", id));
}

const SELECT = {
  customer: selectFrom("customers"),
  product: selectFrom("products"),
  order: selectFrom("orders"),
  subscription: selectFrom("subscriptions"),
};

export async function getRecord<Kind extends RecordKind>(
  db: Db,
  kind: Kind,
  id: string | null | undefined,
): Promise<RecordsByKind[Kind] | undefined> {
  if (!id) return undefined;
  const [row] = await SELECT[kind](db, { id });
  return row && recordIn(kind, row);
}

export function returnedElsewhere({ lines = [], payments = [], status }: Order): boolean {
  if (lines.some((line) => line.returned || line.returning)) return true;
  return status !== "cancelled" && payments.some((payment) => payment.refunded || payment.refunds?.length);
}

/** Short enough for a row of a PostgreSQL index, in any script. */
const LONGEST_WORDS = 600;

/** Words with a space on each side, so that `like '% word %'` finds a whole one. */
const wordColumn = (words: readonly string[]): string | null =>
  words.length > 0 ? ` ${Array.from(words.join(" ")).slice(0, LONGEST_WORDS).join("")} ` : null;

/** The columns by which a record is found. */
function keysOf({ kind, record }: ShopRecord): Record<string, string | number | null> {
  if (kind === "product") return {};
  if (kind === "subscription") return { customer_id: record.customerId ?? null };
  const keys = { id_key: referenceKey(record.id), email_key: record.email ? emailKey(record.email) : null };
  if (kind === "customer")
    return { ...keys, name_words: wordColumn(nameWords(record.name)), phone_digits: phoneDigits(record.phone) || null };
  return {
    ...keys,
    number_key: record.number ? referenceKey(record.number) : null,
    digits: trailingDigits(record.number ?? record.id),
    customer_id: record.customerId ?? null,
    placed_at: record.placedAt ?? "",
    returned: Number(returnedElsewhere(record)),
    tracking_words: wordColumn(parcelWords(record)),
  };
}

function rowOf(stored: StoredRecord): { id: string; data: string; baseline: string | null } {
  return { id: stored.record.id, data: JSON.stringify(stored.record), baseline: stored.baseline, ...keysOf(stored) };
}

const ROWS_AT_ONCE = 1000;

async function indexProducts(tx: Tx, records: readonly ShopRecord[]): Promise<void> {
  const ids = records.map(({ record }) => record.id);
  await tx.deleteFrom("product_words").where("product_id", "in", ids).execute();
  const rows = records.flatMap(({ kind, record }) =>
    kind === "product" && record.variants.length > 0 && record.forSale !== false
      ? keysOfName(record.name).map((word) => ({ word, product_id: record.id }))
      : [],
  );
  for (let at = 0; at < rows.length; at += ROWS_AT_ONCE)
    await tx
      .insertInto("product_words")
      .values(rows.slice(at, at + ROWS_AT_ONCE))
      .execute();
}

async function indexVariants(tx: Tx, records: readonly ShopRecord[]): Promise<void> {
  const owners = new Map<string, string>();
  for (const { kind, record } of records)
    for (const { id } of kind === "product" ? record.variants : []) owners.set(id, record.id);
  const rows = Array.from(owners, ([id, product_id]) => ({ id, product_id }));
  for (let at = 0; at < rows.length; at += ROWS_AT_ONCE)
    await tx
      .insertInto("variants")
      .values(rows.slice(at, at + ROWS_AT_ONCE))
      .onConflict((conflict) =>
        conflict.column("id").doUpdateSet(({ ref }) => ({ product_id: ref("excluded.product_id") })),
      )
      .execute();
}

/** Writes records of one kind, each id once, over any that are there. */
export async function putRecords(tx: Tx, kind: RecordKind, records: readonly StoredRecord[]): Promise<void> {
  const rows = records.map(rowOf);
  const [first] = rows;
  if (!first) return;
  const columns = Object.keys(first).filter((column) => column !== "id") as "data"[];
  await tx
    .insertInto(TABLE_OF[kind])
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .column("id")
        .doUpdateSet((row) => Object.fromEntries(columns.map((column) => [column, row.ref(`excluded.${column}`)]))),
    )
    .execute();
  if (kind !== "product") return;
  await indexProducts(tx, records);
  await indexVariants(tx, records);
}

const updateOrder = prepared((db, { id, ...columns }: ReturnType<typeof rowOf>) =>
  db.updateTable("orders").set(columns).where("id", "=", id),
);

/** Saves Redress's own change to a record. What the shop last said is kept, so that an import does not undo it. */
export async function editRecord(tx: Tx, edited: ShopRecord): Promise<void> {
  const [row] = await SELECT[edited.kind](tx, { id: edited.record.id });
  if (!row) throw new Error(`There is no such ${edited.kind} to edit`);
  const stored = { ...edited, baseline: row.baseline ?? row.data };
  if (edited.kind === "order") await updateOrder(tx, rowOf(stored));
  else await putRecords(tx, edited.kind, [stored]);
}

export async function productsWithVariants(db: Db, variantIds: readonly string[]): Promise<RecordsByKind["product"][]> {
  if (variantIds.length === 0) return [];
  const owners = db.selectFrom("variants").select("product_id").where("id", "in", variantIds);
  const rows = await db.selectFrom("products").select("data").where("id", "in", owners).orderBy("id").execute();
  return rows.map((row) => recordIn("product", row));
}

/** The products that have these variants, and the records that hold the marks given to them by SKU. */
export async function productsDescribing(db: Db, variantIds: readonly string[]): Promise<RecordsByKind["product"][]> {
  if (variantIds.length === 0) return [];
  const owners = db.selectFrom("variants").select("product_id").where("id", "in", variantIds);
  const marked = db.selectFrom("products").select("id as product_id").where("id", "in", variantIds.map(skuRecordId));
  const rows = await db
    .selectFrom("products")
    .select("data")
    .where("id", "in", owners.unionAll(marked))
    .orderBy("id")
    .execute();
  return rows.map((row) => recordIn("product", row));
}

/** Every record of a kind, by id, a page at a time. */
export async function* allRecords<Kind extends RecordKind>(db: Db, kind: Kind): AsyncGenerator<RecordsByKind[Kind]> {
  const table: (typeof TABLE_OF)[RecordKind] = TABLE_OF[kind];
  const rows = pagedBy<{ id: string; data: string }, string>(
    ({ id }) => id,
    (after = "", limit) =>
      db.selectFrom(table).select(["id", "data"]).where("id", ">", after).orderBy("id").limit(limit).execute(),
  );
  for await (const row of rows) yield recordIn(kind, row);
}
