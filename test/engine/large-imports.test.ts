import { expect, test } from "vitest";
import { StoreError } from "../../src/base/errors.ts";
import { loadCase } from "../../src/cases/storage/case-rows.ts";
import type { Engine } from "../../src/engine/engine.ts";
import { handleOnce } from "../../src/http/idempotency.ts";
import { readShop, shopRecords } from "../../src/importers/shop-file.ts";
import { eraseCustomer } from "../../src/operations/customers/erase.ts";
import { diagnose } from "../../src/operations/doctor.ts";
import type { ShopRecord } from "../../src/shop/records.ts";
import { importRecords } from "../../src/shop-data/import-records.ts";
import { getRecord } from "../../src/store/records.ts";
import { done, NOW, openShop, shopWith, type TestShop } from "../support/shop.ts";

const DEFAULTS = { currency: "USD", timeZone: "UTC" };
const FROM = { by: "test", source: "shop.json" };
const CUSTOMERS = 400;
const LAST = CUSTOMERS - 1;

const numbers = Array.from({ length: CUSTOMERS }, (_, number) => number);
const orderOf = (id: string, number: number) => ({
  ...shopWith().orders[0],
  id: `${id}-${number}`,
  customerId: `K${number}`,
  lines: [{ id: "L1", name: "Scarf", variantId: "V1", unitPrice: "30.00" }],
});
/** Three batches. Each customer's records lie far apart. */
const FILE = {
  customers: numbers.map((number) => ({ id: `K${number}`, name: "Kim", email: `k${number}@example.com` })),
  products: [{ id: "P1", name: "Scarf", variants: [{ id: "V1" }, { id: "V2" }] }],
  orders: ["B", "D"].flatMap((id) => numbers.map((number) => orderOf(id, number))),
};
const RECORDS = readShop(FILE, DEFAULTS);
const COUNTS = { customers: 400, orders: 800, products: 1, subscriptions: 0, changed: 1201 };

/** An engine that runs `between` before each write but its first. */
function between({ engine }: TestShop, work: () => Promise<unknown>): Engine {
  let writes = 0;
  const write: Engine["store"]["write"] = async (...given) => {
    if (writes++ > 0) await work();
    return engine.store.write(...given);
  };
  return { ...engine, store: { ...engine.store, write } };
}

const REFUND = { customerId: "C1", orderId: "A-1", intent: "refund", amount: "20" };
const MUG = { id: "mug", name: "Mug", variants: [{ id: "M1" }] };
const BOUGHT = { lines: [{ id: "L1", name: "Mug", variantId: "M1", quantity: 1, unitPrice: "100.00" }] };
const [OWN] = shopWith(BOUGHT).orders;

test.each([
  ["another customer's order", { orders: [{ ...OWN, id: "Z-1", customerId: "Z" }] }, false],
  ["its order", { orders: [{ ...OWN, lines: [{ ...BOUGHT.lines[0], unitPrice: "5.00" }] }] }, true],
  ["its customer", { customers: [{ id: "C1", tags: ["fraud"] }] }, true],
  ["its product", { products: [{ ...MUG, name: "Large mug" }] }, true],
  ["its customer's other orders", { orders: [{ ...OWN, id: "A-2" }] }, true],
])(
  "an import that changes %s while a case is decided has it decided again only if it read that",
  async (_name, file, isRedone) => {
    const shop = await openShop({ shop: shopWith(BOUGHT, { products: [MUG] }) });
    const { store } = shop.engine;
    const { write } = store;
    store.write = async (...given) => {
      store.write = write;
      expect((await importRecords(shop.engine, readShop(file, DEFAULTS), FROM)).changed).toBe(1);
      await shop.pass(1000);
      return write(...given);
    };
    const { id } = await shop.submit(REFUND);
    const { state } = done(await loadCase(store.db, id));
    expect(Date.parse(state.lookup?.facts.at ?? "") > Date.parse(NOW)).toBe(isRedone);
    if (!isRedone) expect(await shop.ledger()).toHaveLength(1);
  },
);

const interrupt = (shop: TestShop, from = FROM) =>
  expect(
    importRecords(
      between(shop, () => Promise.reject(new StoreError("The disk is full."))),
      RECORDS,
      from,
    ),
  ).rejects.toThrow("The import stopped after 502 of 1201 records. Run it again to finish it. The disk is full.");

async function contentOf({ engine: { store } }: TestShop) {
  const rows = (table: "customers" | "orders" | "products" | "variants") =>
    store.db.selectFrom(table).selectAll().orderBy("id").execute();
  return Promise.all([rows("customers"), rows("orders"), rows("products"), rows("variants")]);
}

async function entriesOf({ engine }: TestShop) {
  const entries = engine.store.db.selectFrom("audit").select("facts").where("type", "=", "records.imported");
  return (await entries.orderBy("seq").execute()).map(({ facts }) => JSON.parse(facts));
}

async function warningsOf({ engine }: TestShop) {
  return (await diagnose({ engine, connectors: [] })).flatMap(({ name, message }) =>
    name === "import" ? message : [],
  );
}

test("a large import whose last record is bad writes nothing", async () => {
  const shop = await openShop({ shop: {} });
  const records = shopRecords({ ...FILE, orders: [...FILE.orders, { id: "bad" }] }, DEFAULTS);
  await expect(importRecords(shop.engine, records, FROM)).rejects.toThrow("orders[800]");
  expect(await contentOf(shop)).toEqual([[], [], [], []]);
  expect(await entriesOf(shop)).toEqual([]);
  expect(await warningsOf(shop)).toEqual([]);
});

test("a small import leaves one audit entry, a large one leaves one a batch, and a repeat leaves none", async () => {
  const shop = await openShop({ shop: {} });
  const small = await importRecords(shop.engine, readShop(shopWith(), DEFAULTS), FROM);
  expect(await entriesOf(shop)).toEqual([small]);
  expect(await importRecords(shop.engine, RECORDS, FROM)).toEqual(COUNTS);
  expect(await importRecords(shop.engine, RECORDS, FROM)).toEqual({ ...COUNTS, changed: 0 });
  expect((await entriesOf(shop)).slice(1)).toMatchObject([
    { part: 1, changed: 502 },
    { part: 2, changed: 501 },
    { part: 3, changed: 198 },
  ]);
  expect((await shop.verify()).ok).toBe(true);
});

test("an import that was cut short is reported, and running it again gives what an unbroken one does", async () => {
  const [whole, broken] = [await openShop({ shop: {} }), await openShop({ shop: {} })];
  await importRecords(whole.engine, RECORDS, FROM);
  await interrupt(broken);
  expect(await warningsOf(broken)).toEqual([expect.stringContaining("shop.json had stored 502 of 1201 records")]);
  const again = await importRecords(broken.engine, RECORDS, { ...FROM, source: "renamed.json" });
  expect(again).toEqual({ ...COUNTS, changed: 1201 - 502 });
  expect(await contentOf(broken)).toEqual(await contentOf(whole));
  expect(await warningsOf(broken)).toEqual([]);
});

test("a newer export of the same name stands for one that was cut short, and another file does not", async () => {
  const shop = await openShop({ shop: {} });
  await interrupt(shop);
  await importRecords(shop.engine, RECORDS.slice(0, 600), { ...FROM, source: "other.json" });
  expect(await warningsOf(shop)).toHaveLength(1);
  await importRecords(shop.engine, RECORDS.slice(1), FROM);
  expect(await warningsOf(shop)).toEqual([]);
});

test("halfway, a customer is there whole or not at all, and nobody is refused for what has yet to come", async () => {
  const shop = await openShop();
  await interrupt(shop);
  const [customers, orders, , variants] = await contentOf(shop);
  const imported = customers.filter(({ id }) => /^K\d/.test(id));
  expect(imported).toHaveLength(167);
  for (const { id } of imported) expect(orders.filter((order) => order.customer_id === id)).toHaveLength(2);
  expect(variants).toContainEqual({ id: "V2", product_id: "P1" });

  const refund = async (customerId: string, orderId: string) =>
    (await shop.submit({ intent: "refund", amount: "5.00", customerId, orderId })).decision;
  const waits = { outcome: "escalate", reason: expect.stringContaining("an import has not finished") };
  expect(await refund("K0", "B-0")).toMatchObject({ outcome: "approve" });
  expect(await refund(`K${LAST}`, `B-${LAST}`)).toMatchObject(waits);
  expect(await refund("K1", "Z-9")).toMatchObject(waits);
  await importRecords(shop.engine, RECORDS, FROM);
  expect(await refund("K2", "Z-9")).toMatchObject({ outcome: "reject" });
});

test("nobody is refused while a file is still being read, and a reader that died is forgotten", async () => {
  const shop = await openShop();
  const outcome = async () =>
    (await shop.submit({ intent: "refund", amount: "5.00", customerId: "K1", orderId: "B-1" })).decision.outcome;
  const seen: string[] = [];
  async function* reading(silentMs: number) {
    await shop.pass(silentMs);
    seen.push(await outcome());
    yield RECORDS[0];
    throw new Error("A bad line");
  }
  await expect(importRecords(shop.engine, reading(0), FROM)).rejects.toThrow("A bad line");
  seen.push(await outcome());
  await expect(importRecords(shop.engine, reading(61_000), FROM)).rejects.toThrow("A bad line");
  expect(seen).toEqual(["escalate", "reject", "reject"]);
});

test("other writes get in between batches", async () => {
  const shop = await openShop({ shop: {} });
  let running = true;
  const importing = importRecords(shop.engine, RECORDS, FROM).finally(() => {
    running = false;
  });
  const seen = new Set<number>();
  while (running) {
    seen.add((await shop.engine.store.write((tx) => tx.selectFrom("customers").select("id").execute())).length);
    await new Promise(setImmediate);
  }
  await importing;
  expect([...seen]).toEqual(expect.arrayContaining([167, 334]));
});

test("someone who is erased while it runs stays erased", async () => {
  const id = `K${LAST}`;
  const shop = await openShop({ shop: { customers: [FILE.customers[LAST]] } });
  let _erased: unknown;
  const engine = between(shop, async () => {
    _erased ??= done(await eraseCustomer(shop.engine, id, "admin"));
  });
  await importRecords(engine, RECORDS, FROM);
  expect(await getRecord(shop.engine.store.db, "customer", id)).toEqual({ id });
});

test("the later of two records wins, even if it names another customer", async () => {
  const shop = await openShop({ shop: {} });
  const moved: ShopRecord[] = readShop({ orders: [{ ...orderOf("B", LAST), customerId: "K0" }] }, DEFAULTS);
  await importRecords(shop.engine, [...RECORDS, ...moved], FROM);
  expect((await shop.order(`B-${LAST}`)).customerId).toBe("K0");
});

test("two imports at once both finish", async () => {
  const shop = await openShop({ shop: {} });
  const both = await Promise.all([RECORDS, RECORDS.slice(1)].map((each) => importRecords(shop.engine, each, FROM)));
  expect(both.reduce((sum, { changed }) => sum + changed, 0)).toBe(1201);
  expect(await warningsOf(shop)).toEqual([]);
  expect((await shop.verify()).ok).toBe(true);
});

test("a large import that is sent twice under one Idempotency-Key runs once", async () => {
  const { engine } = await openShop({ shop: {} });
  const send = () =>
    handleOnce(engine, { key: "k", scope: ["admin"], content: 1, secret: "secret" }, async (keyed) =>
      Response.json(await importRecords(keyed, RECORDS, FROM)),
    );
  expect(await (await send()).json()).toEqual(COUNTS);
  expect(await (await send()).json()).toEqual(COUNTS);
});
