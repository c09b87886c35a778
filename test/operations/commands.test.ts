import { execFileSync } from "node:child_process";
import { readdirSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { diagnose } from "../../src/operations/doctor.ts";
import { backUpStore } from "../../src/operations/store/backup.ts";
import { REFUND_FOR_REVIEW, SMALL_REFUND, startReceiver } from "../notifications/support.ts";
import { redress } from "../support/cli.ts";
import { freshDatabase, temporaryFolder } from "../support/database.ts";
import { postgresPrograms } from "../support/postgres-server.ts";
import { openShop, shopWith } from "../support/shop.ts";

async function setUp() {
  const database = await freshDatabase({ shared: true });
  return { database, shop: await openShop({ database, preset: "refund-desk", shop: shopWith() }) };
}

const tool = (name: string) => join(dirname(realpathSync(join(postgresPrograms() ?? "", "initdb"))), name);

test("a backup of a store in use restores with its books and its paused case", async () => {
  const { database, shop } = await setUp();
  const onPostgres = database.startsWith("postgres");
  const { id } = await shop.submit(REFUND_FOR_REVIEW);
  await shop.import(shopWith({ id: "A-2" }));
  await shop.submit({ ...SMALL_REFUND, orderId: "A-2" });
  const file = join(temporaryFolder(), "backup");
  const PATH = [onPostgres ? dirname(tool("pg_dump")) : [], process.env.PATH].flat().join(delimiter);
  const run = await redress(["store", "backup", file, "--json"], { env: { DATABASE_URL: database, PATH } });
  expect(run.stderr).toBe("");
  expect(run.lines()).toMatchObject([{ file, problem: null }]);
  expect([readdirSync(dirname(file)), statSync(file).mode & 0o777]).toEqual([["backup"], 0o600]);

  await shop.deny(id);
  if (onPostgres) execFileSync(tool("pg_restore"), ["--clean", "--single-transaction", `--dbname=${database}`, file]);
  const restored = await openShop({
    database: onPostgres ? database : `sqlite:${file}`,
    preset: "refund-desk",
    shop: {},
  });
  await restored.approve(id);
  expect((await restored.ledger()).map(({ amount }) => amount).sort()).toEqual(["30.00", "75.00"]);
  expect((await restored.verify()).ok).toBe(true);

  await expect(backUpStore(shop.engine.store, file, database)).rejects.toThrow("exists already");
  await expect(backUpStore(shop.engine.store, `${file}s/x`, database)).rejects.toThrow("no such folder");
});

test("the doctor reports a broken chain and a connector that throws, and goes on to the rest", async () => {
  const { shop } = await setUp();
  const failures = async (connectors = []) =>
    (await diagnose({ engine: shop.engine, connectors })).flatMap(({ name, status }) =>
      status === "failed" ? name : [],
    );
  expect(await failures()).toEqual([]);
  await shop.engine.store.write((tx) => sql`update audit_details set data = '{}'`.execute(tx));
  expect(await failures([{ name: "bank", check: () => Promise.reject(new Error("down")) }] as never)).toEqual([
    "audit",
    "bank",
  ]);
});

test("a failed delivery makes the doctor exit 1, and can be dismissed", async () => {
  const { database, shop } = await setUp();
  const { url, replies } = await startReceiver();
  const run = (...args: string[]) =>
    redress([...args, "--json"], { env: { DATABASE_URL: database, SLACK_WEBHOOK_URL: url } });
  expect((await run("doctor")).status).toBe(0);
  replies.push({ status: 404 });
  await shop.submit(REFUND_FOR_REVIEW);
  expect(await run("worker", "--once")).toMatchObject({ status: 0 });
  const [doctor, listed] = await Promise.all([run("doctor"), run("deliveries")]);
  expect(doctor).toMatchObject({ status: 1, stdout: expect.stringContaining("1 message could not be delivered") });
  expect(listed.stderr).toBe("");
  expect(listed.lines()).toMatchObject([{ channel: "slack", status: "failed" }]);
  expect((await run("deliveries", "--dismiss")).lines()).toEqual([{ dismissed: 1 }]);
});

test("a customer is exported and erased from the command line", async () => {
  const { database } = await setUp();
  const run = (verb: string) => redress(["customers", verb, "ada@example.com", "--database", database]);
  expect(JSON.parse((await run("export")).stdout)).toMatchObject({ customer: { name: "Ada Park" } });
  expect(await run("erase")).toMatchObject({ status: 0, stdout: expect.stringContaining("1 order and 0 cases") });
  expect((await run("export")).status).toBe(1);
});
