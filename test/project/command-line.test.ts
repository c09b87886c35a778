import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { redress } from "../support/cli.ts";
import { temporaryFolder } from "../support/database.ts";
import { NOW, openShop, shopWith } from "../support/shop.ts";

async function freshShop({ byCommands = false } = {}) {
  const data = temporaryFolder();
  const run = (args: string[], options = {}) => redress([...args, "--data", data, "--now", NOW], options);
  const json = (...args: string[]) => run([...args, "--json"]);
  function file(name: string, content: string) {
    writeFileSync(join(data, name), content);
    return join(data, name);
  }
  if (byCommands) {
    await run(["init"]);
    await run(["import", file("shop.json", JSON.stringify(shopWith()))]);
  } else await openShop({ database: `sqlite:${join(data, "redress.db")}`, shop: shopWith() });
  return { data, run, json, file };
}

test("a return goes from free text to the ledger and a verified trail", async () => {
  const { run, json, file, data } = await freshShop({ byCommands: true });
  const [{ id }] = (await json("submit", "I'd like to return the coat from order A-1")).lines();
  const revised = await run(["review", id, "revise", "--feedback", "the refund should be 90%"], {
    env: { FORCE_COLOR: "1", NO_COLOR: "1" },
  });
  expect(revised.stdout).toMatch(
    /^APPROVE .*eligibility kept.*remedy +ran.*within 30 days of delivery.*Refund: \$90\.00/s,
  );
  expect(revised.stdout).not.toContain("\x1b");
  await run(["review", id, "approve"]);
  expect((await run(["cases", "receive", id], { env: { FORCE_COLOR: "1" } })).stdout).toContain("\x1b[32m");
  expect((await json("ledger")).lines()).toMatchObject([
    {
      caseId: id,
      orderId: "A-1",
      type: "refund",
      kind: "return",
      amount: "90.00",
      currency: "USD",
      status: "succeeded",
    },
  ]);
  expect((await json("orders", "show", "A-1")).lines()).toMatchObject([{ total: "100.00", refunded: "90.00" }]);
  expect((await json("review", id, "approve")).status).toBe(1);

  const exported = (await run(["audit", "export"])).stdout;
  expect((await run(["audit", "verify", "--file", file("trail.jsonl", exported)])).status).toBe(0);
  new Database(join(data, "redress.db"))
    .exec("drop trigger audit_no_update; update audit set actor = 'someone' where seq = 3")
    .close();
  expect(await run(["audit", "verify"])).toMatchObject({ status: 1, stdout: expect.stringContaining("Entry 3") });
});

test("a bad line in a batch is named, and hides no other line's result", async () => {
  const { json, file } = await freshShop();
  const good = JSON.stringify({ id: "T-1", orderId: "A-1", amount: "10" });
  const batch = [
    good,
    "{broken",
    JSON.stringify({ orderId: "A-1", amount: "0" }),
    "",
    JSON.stringify({ txt: "hello" }),
    good,
  ].join("\r\n");
  const result = await json("submit", "--file", file("batch.jsonl", `\uFEFF${batch}`));
  const [first, ...rest] = result.lines();
  expect(result.status).toBe(2);
  expect(rest).toMatchObject([
    { line: 2, error: expect.stringContaining("not valid JSON") },
    { line: 3, error: "amount: must be more than zero" },
    { line: 5, error: 'unknown field "txt"' },
    { id: first.id },
  ]);
});

test("an import with one bad file writes nothing", async () => {
  const { json, file } = await freshShop();
  const good = file("good.json", JSON.stringify(shopWith({ id: "A-2" })));
  const result = await json(
    "import",
    good,
    file("bad.json", JSON.stringify(shopWith({ id: "A-3", currency: "DOLLARS" }))),
  );
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/bad\.json.*A-3.*DOLLARS/) });
  expect((await json("orders", "list")).lines().map(({ id }) => id)).toEqual(["A-1"]);
});

test("an email is a request from a sender who is only claimed, and its escape codes never reach the terminal", async () => {
  const { json, run, file } = await freshShop();
  const email =
    "From: Ada <ada@example.com>\nSubject: Refund\nMessage-ID: <1@example.com>\n\nPlease refund $10 on order A-1.\n";
  expect((await json("submit", "--file", file("note.eml", email))).lines()).toMatchObject([
    { identity: "claimed", status: "awaiting_review" },
  ]);
  const shown = await run(["submit", "--file", "-"], {
    input: JSON.stringify({ intent: "order_status", customerId: "C1", orderId: "\x1b[2J" }),
  });
  expect(shown.stdout).toContain("no such order");
  expect(shown.stdout).not.toContain("\x1b");
});

test.each([
  [["frobnicate"], "unknown command"],
  [["ledger", "--data", "no-such-folder"], "redress init"],
  [["init", "--preset", "nope"], 'no preset "nope"'],
  [["ledger", "--now", "yesterday"], "--now"],
  [["understand"], "either text or --file"],
])("bad usage gives status 2 and its cause: %j", async (args, cause) => {
  expect(await redress(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
