import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { paidAutomaticallyOn } from "../../src/cases/graph/customer-history.ts";
import { submitRequest } from "../../src/cases/intake/submit.ts";
import { intervene } from "../../src/cases/review/intervene.ts";
import { readAudit } from "../../src/ledger/audit-trail.ts";
import type { Provider } from "../../src/ledger/provider.ts";
import { writeMeta } from "../../src/store/meta.ts";
import { nextSeq } from "../../src/store/store.ts";
import { openEngine } from "../../src/wiring/open-engine.ts";
import { freshDatabase } from "../support/database.ts";
import { done, openShop, SENIOR, STAFF, shopWith } from "../support/shop.ts";

async function shopWithPaidReturn() {
  const shop = await openShop({ shop: shopWith() });
  await shop.receive(
    (await shop.approve((await shop.submit({ customerId: "C1", intent: "return", orderId: "A-1" })).id)).id,
  );
  return { shop, db: shop.engine.store.db };
}

test("the database itself refuses more money than was collected, and more units than were bought", async () => {
  const { db } = await shopWithPaidReturn();
  const action = await db.selectFrom("actions").selectAll().executeTakeFirstOrThrow();
  await expect(
    db
      .insertInto("actions")
      .values({ ...action, seq: nextSeq("actions"), id: "again", amount: 1 })
      .execute(),
  ).rejects.toThrow("money collected");
  await expect(db.updateTable("actions").set({ amount: 20_000 }).execute()).rejects.toThrow("never changed");
  await expect(
    db
      .insertInto("claims")
      .values(await db.selectFrom("claims").selectAll().execute())
      .execute(),
  ).rejects.toThrow("more units");
});

test("the audit trail and published policies cannot be changed", async () => {
  const { db } = await shopWithPaidReturn();
  for (const statement of [
    sql`update audit set actor = 'x'`,
    sql`delete from audit`,
    sql`update policies set source = ''`,
  ]) {
    await expect(statement.execute(db)).rejects.toThrow("never changed");
  }
});

test.each([
  ["an entry is removed", "delete from audit where seq = 3", "Entry 3 is missing"],
  ["the end is cut off", "delete from audit where seq > 4", "Entry 5 is missing"],
  ["a figure is changed", "update audit set facts = replace(facts, '100.00', '10.00')", "has been changed"],
  ["a reason is changed", "update audit_details set data = replace(data, 'Wool', 'Silk')", "details that were changed"],
])("the chain breaks when %s", async (_how, tampering, problem) => {
  const { shop, db } = await shopWithPaidReturn();
  const on = shop.engine.store.dialect === "postgres" ? " on audit" : "";
  for (const statement of [`drop trigger audit_no_update${on}`, `drop trigger audit_no_delete${on}`, tampering])
    await sql.raw(statement).execute(db);
  expect(await shop.verify()).toMatchObject({ ok: false, problem: expect.stringContaining(problem) });
});

test("importing again changes nothing, and undoes nothing that Redress did", async () => {
  const file = shopWith({ status: "pending", deliveredAt: undefined });
  const shop = await openShop({ shop: file });
  await shop.approve((await shop.submit({ customerId: "C1", intent: "cancel_order", orderId: "A-1" })).id);
  const before = await shop.verify();
  expect((await shop.import(file)).changed).toBe(0);
  expect(await shop.verify()).toEqual(before);
  await shop.import(shopWith({ status: "pending", deliveredAt: undefined, tags: ["vip"] }));
  expect(await shop.order("A-1")).toMatchObject({ status: "cancelled", refunded: "100.00", tags: ["vip"] });
});

test("a store from a newer version is refused by name", async () => {
  const database = await freshDatabase({ shared: true });
  const { engine } = await openShop({ database, shop: {} });
  await engine.store.write((tx) => writeMeta(tx, "format", "999"));
  await expect(openEngine({ database })).rejects.toThrow("store format 999, written by a newer Redress");
});

test("a process that lacks the store's provider leaves the payment to one that has it", async () => {
  const paid: string[] = [];
  const till: Provider = {
    name: "till",
    handles: () => true,
    find: async () => undefined,
    perform: async ({ id }) => ({ status: "succeeded", providerRef: `till-${paid.push(id)}` }),
  };
  const shop = await openShop({ shop: shopWith(), providers: [till] });
  const refund = { customerId: "C1", orderId: "A-1", amount: "10" };
  await shop.submit(refund);
  const left = done(await submitRequest({ ...shop.engine, providers: [] }, refund, STAFF));
  expect(left).toMatchObject({
    status: "executing",
    message: { sent: false },
    actions: [{ status: "pending", problem: expect.stringContaining("till") }],
  });
  await shop.pass(1000);
  expect(await shop.case(left.id)).toMatchObject({
    status: "resolved",
    actions: [{ provider: "till", problem: null }],
  });
  expect(paid).toHaveLength(2);
});

test("the day's sum follows payouts as they are reserved, replaced by what arrived, and cancelled", async () => {
  const lines = [{ id: "L1", name: "Wool socks", quantity: 4, unitPrice: "10.00" }];
  const shop = await openShop({ shop: shopWith({ lines }) });
  const { db } = shop.engine.store;
  const paidToday = () => paidAutomaticallyOn(db, "2026-06-01", "USD");
  const returnOne = () =>
    shop.submit({ customerId: "C1", intent: "return", orderId: "A-1", items: [{ lineId: "L1", quantity: 1 }] });
  const [first, second] = [await returnOne(), await returnOne()];
  expect(await paidToday()).toBe(2000);
  await shop.receive(first.id, [{ lineId: "L1", condition: "opened" }]);
  expect(await paidToday()).toBe(1900);
  done(await intervene(shop.engine, second.id, { action: "cancel" }, SENIOR));
  expect(await paidToday()).toBe(900);
});

test("with no provider, a refund is decided and recorded in one transaction, by Redress and not by the caller", async () => {
  const shop = await openShop({ shop: shopWith() });
  const writes = vi.spyOn(shop.engine.store, "write");
  const { id, status } = await shop.submit({ customerId: "C1", orderId: "A-1", amount: "10" });
  expect([status, writes.mock.calls.length]).toEqual(["resolved", 1]);
  expect(await readAudit(shop.engine.store.db, { caseId: id, limit: 100 })).toContainEqual(
    expect.objectContaining({ type: "action.succeeded", actor: "redress" }),
  );
});
