import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { reportParcel } from "../../src/cases/intake/report-parcel.ts";
import type { Helpdesk } from "../../src/connectors/helpdesk/helpdesk.ts";
import { recordAnswer } from "../../src/connectors/helpdesk/threads.ts";
import { makeChange } from "../../src/engine/engine.ts";
import { readShop } from "../../src/importers/shop-file.ts";
import { audit } from "../../src/ledger/audit.ts";
import { importRecords } from "../../src/shop-data/import-records.ts";
import { setStock } from "../../src/shop-data/stock.ts";
import { getRecord } from "../../src/store/records.ts";
import type { Tx } from "../../src/store/store.ts";
import { callAtCommit } from "../../src/store/transaction.ts";
import { declareWithdrawal } from "../../src/storefront/withdrawal/declare.ts";
import { WithdrawalQuotas } from "../../src/storefront/withdrawal/quotas.ts";
import { rule } from "../simulation/shop.ts";
import { freshDatabase } from "../support/database.ts";
import { done, NOW, openShop, shopWith, type TestShop } from "../support/shop.ts";

const COAT = {
  id: "coat",
  name: "Wool coat",
  variants: ["M", "L"].map((size) => ({ id: size, options: { size }, price: "100.00", stock: 1 })),
};

/** Orders are C1's, and B-1 is C2's. Each is one coat in size M, for $100. */
const SHOP = {
  customers: ["C1", "C2"].map((id) => ({ id, email: `${id}@example.com` })),
  products: [COAT],
  orders: Object.entries({ "A-1": "C1", "A-2": "C1", "B-1": "C2" }).flatMap(
    ([id, customerId]) =>
      shopWith({ id, customerId, lines: [{ id: "L1", variantId: "M", quantity: 1, unitPrice: "100.00" }] }).orders,
  ),
};

interface Terms {
  settings?: string;
  offer?: string;
  gate?: string;
}

const policyWith = ({ settings = "", offer = "percent: 100", gate = "none" }: Terms) =>
  [
    `---\nformat: 1\ncurrency: USD\ntimeZone: UTC\n${settings}\n---\n\n## Refunds\n`,
    rule("allowed", "We grant every request.", "step: eligibility\nwhen: true\nthen: approve"),
    rule("offer", "These are our terms.", `step: remedy\nwhen: true\nthen: offer\n${offer}`),
    rule("gate", "This is who signs.", `step: authority\nwhen: true\nthen: ${gate}`),
  ].join("\n");

async function openNodes(terms: Terms = {}) {
  const database = await freshDatabase();
  const one = await openShop({ database, policy: policyWith(terms), shop: SHOP });
  return { one, other: await openShop({ database, empty: true }) };
}

type Nodes = Awaited<ReturnType<typeof openNodes>>;

/** Empties one of the database's functions, in this test's schema alone. */
async function takeOut({ engine: { store } }: TestShop, name: string) {
  const { rows } = await sql<{ parameters: string }>`
    select pg_get_function_arguments(${name}::regproc) as parameters`.execute(store.db);
  const empty = `create or replace function ${name}(${rows[0]?.parameters}) returns void language plpgsql as 'begin end'`;
  await sql.raw(empty).execute(store.db);
}

async function isWaitedFor(tx: Tx) {
  const waiters = sql`select 1 from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))`;
  return (await waiters.execute(tx)).rows.length > 0;
}

/**
 * Holds the first write of `first` just before its commit, until `second` has ended or waits for it. Neither can then
 * have seen the other's rows without a lock. `first` must write through `node`, and `second` through another.
 */
async function race<A, B>(node: TestShop, first: () => Promise<A>, second: () => Promise<B>) {
  const { store } = node.engine;
  const { write } = store;
  let rival: Promise<B> | undefined;
  let waited = false;
  store.write = (work, touches) => {
    store.write = write;
    return write(async (tx) => {
      const result = await work(tx);
      let ended = false;
      rival ??= second();
      void Promise.allSettled([rival]).then(() => {
        ended = true;
      });
      for (; !ended && !waited; await sleep(5)) waited = await isWaitedFor(tx);
      return result;
    }, touches);
  };
  return { results: [await first(), await rival] as const, waited };
}

const refund = (orderId: string, amount: string) => ({
  customerId: orderId.startsWith("A") ? "C1" : "C2",
  orderId,
  intent: "refund",
  amount,
});

const HELPDESK = { name: "desk", ticketUrl: (id: string) => `http://127.0.0.1/${id}` } as Helpdesk;

const exchange = (customerId: string, orderId: string) => ({
  customerId,
  orderId,
  intent: "exchange",
  items: [{ lineId: "L1", exchangeFor: "L" }],
});

const submitting =
  (first: object, second: object) =>
  ({ one, other }: Nodes) =>
    race(
      one,
      () => one.submit(first),
      () => other.submit(second),
    );

async function approvingTwoRefunds({ one, other }: Nodes) {
  const [first, second] = [await one.submit(refund("A-1", "60")), await one.submit(refund("A-1", "70"))];
  return race(
    one,
    () => one.approve(first.id),
    () => other.tryReview(second.id, { verdict: "approve" }),
  );
}

const dollarsOf = (isCounted: (kind: unknown) => boolean) => async (shop: TestShop) =>
  (await shop.ledger()).reduce((sum, { kind, amount }) => sum + (isCounted(kind) ? Number(amount) : 0), 0);
const refunded = dollarsOf((kind) => kind !== "goodwill");

async function unitsHeld({ engine }: TestShop) {
  const holds = await engine.store.db.selectFrom("stock_holds").select("quantity").execute();
  return holds.reduce((sum, { quantity }) => sum + quantity, 0);
}

describe.each([
  {
    name: "a daily cap of $50, by two customers",
    terms: { settings: "automaticPayouts: { dailyCap: 50 }" },
    play: submitting(refund("A-1", "30"), refund("B-1", "30")),
    given: refunded,
    guard: "keep_daily_cap",
    guarded: 30,
    unguarded: 60,
  },
  {
    name: "the last unit of stock, by exchanges on two orders",
    play: submitting(exchange("C1", "A-1"), exchange("C2", "B-1")),
    given: unitsHeld,
    guard: "take_locks",
    guarded: 1,
    unguarded: 2,
  },
  {
    name: "a customer's $15 of goodwill, on two orders",
    terms: { settings: "goodwill: { cap: 15, days: 30 }", offer: "goodwill: 10" },
    play: submitting(refund("A-1", "5"), refund("A-2", "5")),
    given: dollarsOf((kind) => kind === "goodwill"),
    guard: "take_locks",
    guarded: 10,
    unguarded: 20,
  },
  {
    name: "an order's $100, by two automatic refunds",
    play: submitting(refund("A-1", "100"), refund("A-1", "70")),
    given: refunded,
    guard: "take_locks",
    guarded: 100,
    unguarded: 170,
  },
  {
    name: "an order's $100, by two approvals",
    terms: { gate: "reviewer" },
    play: approvingTwoRefunds,
    given: refunded,
    guard: "take_locks",
    guarded: 60,
    unguarded: 130,
  },
])("a race of two nodes for $name", ({ terms, play, given, guard, guarded, unguarded }) => {
  test("has one winner", async () => {
    const nodes = await openNodes(terms);
    await play(nodes);
    expect(await given(nodes.one)).toBe(guarded);
    expect(await nodes.one.engine.store.db.selectFrom("cases").select("id").execute()).toHaveLength(2);
    expect((await nodes.one.verify()).ok).toBe(true);
  });

  test(`passes the limit without ${guard}`, async () => {
    const nodes = await openNodes(terms);
    await takeOut(nodes.one, guard);
    await play(nodes);
    expect(await given(nodes.one)).toBe(unguarded);
  });
});

test("a refund that is decided while an import lowers its order's price waits for it, and is not paid in full", async () => {
  const { one, other } = await openNodes();
  const cheaper = shopWith({ lines: [{ id: "L1", variantId: "M", quantity: 1, unitPrice: "10.00" }] });
  const records = readShop({ orders: cheaper.orders }, { currency: "USD", timeZone: "UTC" });
  const { waited } = await race(
    one,
    () => importRecords(one.engine, records, { by: "test", source: "API" }),
    () => other.submit(refund("A-1", "100")),
  );
  expect(waited).toBe(true);
  expect(await refunded(one)).toBeLessThanOrEqual(10);
});

test("a change to a case that is overtaken as it commits is made again, once", async () => {
  const { one } = await openNodes({ gate: "reviewer" });
  const { id } = await one.submit(refund("A-1", "30"));
  const { store } = one.engine;
  const { write } = store;
  store.write = (work, touches) => {
    store.write = write;
    return write(async (tx) => {
      const result = await work(tx);
      callAtCommit(tx, "keep_daily_cap", ["2026-06-01", "USD", id, -1]);
      return result;
    }, touches);
  };
  expect((await one.approve(id)).verdicts).toHaveLength(1);
  expect(await refunded(one)).toBe(30);
});

test("an agent's answer waits for a first message on its ticket, and warns on the case that it opens", async () => {
  const { one, other } = await openNodes({ gate: "reviewer" });
  const { results, waited } = await race(
    one,
    () => one.submit({ ...refund("A-1", "30"), source: { system: "desk", ticketId: "7" } }),
    () => recordAnswer(other.engine, HELPDESK, "7", NOW),
  );
  expect(waited).toBe(true);
  expect((await one.case(results[0].id)).version).toBe(results[0].version + 1);
});

test("routine writes go on while a write to another order is held open", async () => {
  const { one, other } = await openNodes();
  const { engine } = other;
  const form = { name: "Ada", order: "A-1", email: "C1@example.com", goods: "", language: "en" } as const;
  const sender = { address: "127.0.0.1", quotas: new WithdrawalQuotas(), secret: "secret", hasMail: false };
  const { waited } = await race(
    one,
    () => one.submit(refund("B-1", "30")),
    async () => {
      expect(await declareWithdrawal(engine, form, sender)).toMatchObject({ receivedAt: expect.any(String) });
      await reportParcel(engine, { code: "1Z999", note: "A coat" }, "warehouse");
      await recordAnswer(engine, HELPDESK, "7", NOW);
      done(await setStock(engine, "L", 4, "warehouse"));
      await importRecords(engine, [{ kind: "customer", record: { id: "C3" } }], { by: "test", source: "API" });
    },
  );
  expect(waited).toBe(false);
  expect(await one.engine.store.db.selectFrom("cases").select("id").execute()).toHaveLength(3);
});

test("a request that reaches two nodes at once opens one case", async () => {
  const nodes = await openNodes();
  const request = { ...refund("A-1", "30"), id: "T-1" };
  const { results } = await submitting(request, request)(nodes);
  expect(results[1]?.id).toBe(results[0].id);
  expect(await refunded(nodes.one)).toBe(30);
});

test("a reviewer's correction of one size's stock keeps another order's change to the other size", async () => {
  const { one, other } = await openNodes({ gate: "reviewer" });
  const [arriving, corrected] = [await one.submit(exchange("C1", "A-1")), await one.submit(exchange("C2", "B-1"))];
  await one.approve(arriving.id);
  const corrections = [{ kind: "stock", variant: "L", stock: 5 }];
  await race(
    one,
    () => one.receive(arriving.id, [{ lineId: "L1", quantity: 1, restock: true }]),
    async () => done(await other.tryReview(corrected.id, { verdict: "revise", corrections })),
  );
  expect((await getRecord(one.engine.store.db, "product", "coat"))?.variants[0]).toMatchObject({ id: "M", stock: 2 });
});

test("another order's case is paid while a transaction is held open, and both fit under the daily cap", async () => {
  const nodes = await openNodes({ settings: "automaticPayouts: { dailyCap: 60 }" });
  const { results, waited } = await submitting(refund("A-1", "30"), refund("B-1", "30"))(nodes);
  expect(waited).toBe(false);
  expect(results).toMatchObject([{ status: "resolved" }, { status: "resolved" }]);
  expect(await refunded(nodes.one)).toBe(60);
});

const ODD_TEXTS = [
  `it's "quoted" ''twice''`,
  "back\\slash \\' \\\\ at the end \\",
  "👩‍👩‍👧 größer 注文 \u2028",
  "\\u0000 \\0 \\x00",
  "$1 $$ %s %I ; -- /*",
  "line\r\nbreak\ttab\u0001",
];

test("the audit chain verifies after two nodes write odd text at once, beside writes that have the shop alone", async () => {
  const { one, other } = await openNodes();
  const before = await one.verify();
  const write = ({ engine }: TestShop, text: string, touches?: string[]) => {
    const data = { text, [text]: ["\0", "\ud83d", 1e21, 0.1, null] };
    const event = { type: `odd.${text}`, caseId: text, subject: text, facts: data, details: data };
    return makeChange(engine, text, (change) => audit(change, event), touches);
  };
  await Promise.all(
    ODD_TEXTS.flatMap((text) => [write(one, text, [`one:${text}`]), write(other, text, [text]), write(other, text)]),
  );
  expect(await one.verify()).toMatchObject({ ok: true, entries: before.entries + 3 * ODD_TEXTS.length });
  const stored = await one.engine.store.db
    .selectFrom("audit")
    .innerJoin("audit_details", "audit_details.seq", "audit.seq")
    .select(["actor", "subject", "data"])
    .where("audit.seq", ">", before.entries)
    .execute();
  expect(stored.map(({ actor, subject, data }) => [actor, subject, JSON.parse(data).text]).sort()).toEqual(
    ODD_TEXTS.flatMap((text) => Array(3).fill([text, text, text])).sort(),
  );
});
