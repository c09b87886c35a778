import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startServer } from "../../src/http/server.ts";
import { moveStore } from "../../src/operations/store/move.ts";
import { writeMeta } from "../../src/store/meta.ts";
import { openPostgres } from "../../src/store/postgres/open.ts";
import { freshDatabase, temporaryFolder } from "../support/database.ts";
import { startRelay } from "../support/database-relay.ts";
import { type PostgresServer, startPostgres } from "../support/postgres-server.ts";
import { openService } from "../support/service.ts";
import { done, shopWith } from "../support/shop.ts";

const BROWSER = { Accept: "text/html", "Accept-Language": "de" };
const WITHDRAWAL = "name=Ada+Park&order=A-1&email=ada%40example.com&step=confirm";

let server: PostgresServer;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server.stop());

async function openNode(database: string) {
  const webFolder = temporaryFolder();
  mkdirSync(join(webFolder, "help"));
  writeFileSync(join(webFolder, "help", "index.html"), "<p>Help</p>");
  const shop = await openService({ preset: "boutique", shop: shopWith(), database, webFolder });
  const { anyone } = shop;
  const [key, staff, browser] = [await shop.key("admin"), await shop.staff("admin"), shop.clientWith(BROWSER)];
  // A sign-out that got 503 can still take effect when the database comes back.
  const leaver = await shop.staff("reviewer");
  async function expectOutage() {
    const asked = {
      health: anyone.get("/health"),
      submit: key.post("/v1/cases", { intent: "other" }, { "Idempotency-Key": "one" }),
      list: key.get("/v1/cases"),
      metrics: key.get("/metrics"),
      events: staff.get("/v1/events"),
      session: staff.get("/v1/session"),
      signIn: anyone.post("/v1/session", { email: "admin@example.com", password: "a long enough password" }),
      link: anyone.post("/v1/session/link", { token: "any" }),
      signOut: leaver.send("DELETE", "/v1/session"),
      chat: anyone.post("/chat", { message: "hello" }),
      form: browser.get("/withdraw"),
      withdraw: browser.post("/withdraw", WITHDRAWAL),
      pay: browser.get("/pay/any-token"),
      confirm: browser.get("/confirm/any-token"),
    };
    for (const path of ["/health/live", "/help", "/openapi.json"]) expect((await anyone.get(path)).status).toBe(200);
    for (const [name, reply] of Object.entries(asked)) {
      const { status, headers } = await reply;
      expect([name, status, headers.has("Retry-After")]).toEqual([name, 503, true]);
    }
    expect((await asked.pay).text).toContain("Wir können diese Seite gerade nicht anzeigen");
    expect((await asked.withdraw).text).toContain('value="Ada Park"');
    return (await asked.health).body.detail;
  }
  async function expectRecovery() {
    await expect.poll(async () => (await anyone.get("/health")).body).toEqual({ status: "ok" });
    await expect.poll(async () => (await staff.post("/v1/cases", { intent: "other" })).status).toBe(201);
  }
  await expectRecovery();
  return { ...shop, expectOutage, expectRecovery };
}

test("a database that is frozen or stopped gives 503 everywhere, and the node recovers by itself", async () => {
  const node = await openNode(server.url);
  const thaw = await server.freeze();
  expect(await node.expectOutage().finally(thaw)).toBe("The database cannot be reached.");
  await node.expectRecovery();

  const start = server.halt();
  expect(await node.expectOutage().finally(start)).toBe("The database cannot be reached.");
  await node.expectRecovery();

  const setReadOnly = (value: string) =>
    server.query(`alter system set default_transaction_read_only = ${value}`, "select pg_reload_conf()");
  await setReadOnly("on");
  await expect.poll(async () => (await node.anyone.get("/health")).body.detail).toBe("The database cannot be written.");
  await setReadOnly("off");
  await node.expectRecovery();
});

test("a query that a quick failover has stranded fails, and the next reaches the new server", async () => {
  const relay = await startRelay(server.url);
  onTestFinished(relay.stop);
  const store = await openPostgres(relay.url);
  onTestFinished(store.close);
  relay.strand();
  server.halt()();
  await expect(sql`select 1`.execute(store.db)).rejects.toThrow("does not answer");
  expect((await sql`select 1 as one`.execute(store.db)).rows).toEqual([{ one: 1 }]);
});

test("a SQLite store that has been moved is no longer served, even to readers", async () => {
  const node = await openNode(`sqlite:${join(temporaryFolder(), "redress.db")}`);
  done(await moveStore(node.engine, await freshDatabase(), "test"));
  expect((await node.anyone.get("/health")).body.detail).toBe("The store has been moved to another database.");
  await node.expectOutage();
});

test("a node is not ready once another has upgraded the store, or it is shutting down", async () => {
  const node = await openNode(await freshDatabase());
  await node.engine.store.write((tx) => writeMeta(tx, "format", "1000"));
  expect((await node.anyone.get("/health")).body.detail).toBe("The store has been upgraded by a newer Redress.");
  await node.expectOutage();
  await (await startServer(node.service, { host: "127.0.0.1", port: 0 })).stop();
  expect((await node.anyone.get("/health")).body.detail).toBe("This node is shutting down.");
});
