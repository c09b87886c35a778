import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { submitRequest } from "../../src/cases/intake/submit.ts";
import { makeChange } from "../../src/engine/engine.ts";
import { audit } from "../../src/ledger/audit.ts";
import { readMeta, writeMeta } from "../../src/store/meta.ts";
import { openSqlite } from "../../src/store/sqlite/open.ts";
import { openEngine } from "../../src/wiring/open-engine.ts";
import { temporaryFolder } from "../support/database.ts";
import { openService } from "../support/service.ts";
import { openShop, STAFF, shopWith } from "../support/shop.ts";

const REFUND = {
  id: "T-1",
  customerId: "C1",
  orderId: "A-1",
  amount: "10",
  text: "la ".repeat(10_000),
  intent: "refund",
};

async function shopOnDisk() {
  const path = join(temporaryFolder(), "redress.db");
  return { path, shop: await openShop({ database: `sqlite:${path}`, shop: shopWith() }) };
}

test("a full disk is named, and leaves a store that verifies and takes the request later", async () => {
  const { shop } = await shopOnDisk();
  const { db } = shop.engine.store;
  await sql`pragma max_page_count = 1`.execute(db);
  await expect(shop.submit(REFUND)).rejects.toThrow(/the disk is full/);
  expect(await shop.ledger()).toEqual([]);
  await sql`pragma max_page_count = 1000000`.execute(db);
  expect((await shop.submit(REFUND)).status).toBe("resolved");
  expect((await shop.verify()).ok).toBe(true);
});

test("a node whose disk is full is not ready until there is room again", async () => {
  const shop = await openService({ database: `sqlite:${join(temporaryFolder(), "redress.db")}`, shop: shopWith() });
  const key = await shop.key("admin");
  await sql`pragma max_page_count = 1`.execute(shop.engine.store.db);
  expect((await key.post("/v1/cases", REFUND)).status).toBe(503);
  expect((await shop.anyone.get("/health")).body.detail).toBe("The database cannot be written.");
  await sql`pragma max_page_count = 1000000`.execute(shop.engine.store.db);
  expect((await shop.anyone.get("/health")).body).toEqual({ status: "ok" });
});

test("a locked database is named, and works again once it is free", async () => {
  const { shop, path } = await shopOnDisk();
  const impatient = { ...shop.engine, store: openSqlite(path, 10) };
  onTestFinished(impatient.store.close);
  const other = new Database(path).exec("begin immediate");
  await expect(submitRequest(impatient, REFUND, STAFF)).rejects.toThrow(/locked by another process/);
  other.close();
  expect(await submitRequest(impatient, REFUND, STAFF)).toMatchObject({ status: "resolved" });
  expect((await shop.verify()).ok).toBe(true);
});

test("while a write waits for another process's lock, reads are answered", async () => {
  const { shop, path } = await shopOnDisk();
  const other = new Database(path).exec("begin immediate");
  const waiting = shop.engine.store.write((tx) => writeMeta(tx, "note", "written"));
  await sleep(20);
  expect(await readMeta(shop.engine.store.db, "note")).toBeUndefined();
  other.close();
  await waiting;
  expect(await readMeta(shop.engine.store.db, "note")).toBe("written");
});

test.each([0, 1, 2])(
  "of writes that arrive together, number %i fails alone, and the chain verifies",
  async (failing) => {
    const { shop } = await shopOnDisk();
    const writes = [0, 1, 2].map((number) =>
      makeChange(shop.engine, "test", async (change) => {
        await writeMeta(change.tx, `note ${number}`, "written");
        await audit(change, { type: "test.noted" });
        if (number === failing) throw new Error("No");
      }),
    );
    for (const [number, { status }] of (await Promise.allSettled(writes)).entries()) {
      const note = await readMeta(shop.engine.store.db, `note ${number}`);
      expect([status, note]).toEqual(number === failing ? ["rejected", undefined] : ["fulfilled", "written"]);
    }
    expect((await shop.verify()).ok).toBe(true);
  },
);

test("a file that is no database is named", async () => {
  const data = temporaryFolder();
  writeFileSync(
    join(data, "redress.db"),
    "These are somebody's notes, and they are long enough to fill a header.".repeat(9),
  );
  await expect(openEngine({ data })).rejects.toThrow(/redress\.db is not a database/);
});
