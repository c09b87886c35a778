import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { paidAutomaticallyOn } from "../../src/cases/graph/customer-history.ts";
import { replayCase } from "../../src/cases/queries/replay.ts";
import { type Case, openRedress } from "../../src/index.ts";
import { MIGRATIONS } from "../../src/store/migrations/all.ts";
import { openEngine } from "../../src/wiring/open-engine.ts";
import { redress as run } from "../support/cli.ts";
import { temporaryFolder } from "../support/database.ts";
import { done, SENIOR } from "../support/shop.ts";

const FIXTURES = fileURLToPath(new URL("../fixtures", import.meta.url));
const formats = readdirSync(FIXTURES).filter((name) => name.startsWith("format-"));

async function listed<T>(rows: AsyncIterable<T>) {
  const all = [];
  for await (const row of rows) all.push(row);
  return all;
}

async function openFixture(format: string) {
  const expected = JSON.parse(readFileSync(join(FIXTURES, format, "expected.json"), "utf8"));
  const data = temporaryFolder();
  writeFileSync(join(data, "redress.db"), gunzipSync(readFileSync(join(FIXTURES, format, "redress.db.gz"))));
  const redress = await openRedress({ data, clock: () => new Date(expected.now) });
  onTestFinished(redress.close);
  const idsIn = (status: string): string[] =>
    expected.cases.flatMap((each: Case) => (each.status === status ? [each.id] : []));
  return { redress, data, expected, idsIn };
}

test("the current format has a fixture", () => {
  expect(formats).toContain(`format-${MIGRATIONS.length}`);
});

describe.each(formats)("a store of %s", (format) => {
  test("opens whole", async () => {
    const { redress, expected } = await openFixture(format);
    expect(await listed(redress.cases())).toMatchObject(expected.cases);
    expect(await listed(redress.ledger())).toMatchObject(expected.ledger);
    expect(await redress.verifyAudit()).toMatchObject(expected.audit);
  });

  test("replays each case the same, or names the correction behind the difference", async () => {
    const { data, expected } = await openFixture(format);
    const engine = await openEngine({ data });
    onTestFinished(() => engine.store.close());
    expect(expected.cases.length).toBeGreaterThan(0);
    for (const { id } of expected.cases) {
      const { same, differences, correction } = done(await replayCase(engine, id)).replay;
      expect(same || correction !== null, `${id} differs in ${differences}`).toBe(true);
    }
  });

  test("counts what it had paid with no signature towards that day's cap", async () => {
    const engine = await openEngine({ data: (await openFixture(format)).data });
    onTestFinished(() => engine.store.close());
    const { db } = engine.store;
    const paid = await db.selectFrom("actions").selectAll().where("automatic_day", "is not", null).execute();
    expect(paid).toHaveLength(1);
    expect(await paidAutomaticallyOn(db, paid[0].automatic_day, "USD")).toBe(paid[0].amount);
  });

  test("lets its open conversations carry on", async () => {
    const { redress, idsIn } = await openFixture(format);
    const [[asking = ""], [approved = ""]] = [idsIn("awaiting_customer"), idsIn("awaiting_return")];
    expect(done(await redress.reply(asking, { text: "the first one" })).orderId).not.toBeNull();
    expect(done(await redress.reply(approved, { text: "Never mind, I'll keep it" })).status).toBe("awaiting_return");
    expect(done(await redress.reply(approved, { text: "yes" })).resolution).toBe("withdrawn");
  });

  test("lets its paused cases be carried to the end", async () => {
    const { redress, idsIn } = await openFixture(format);
    const [uncorrected = "", corrected = ""] = idsIn("awaiting_review");
    done(await redress.review(uncorrected, { verdict: "revise", feedback: "refund 80%" }, SENIOR));
    expect(done(await redress.reply(idsIn("awaiting_customer")[0] ?? "", { text: "A-5" })).status).toBe(
      "awaiting_review",
    );
    for (const id of [uncorrected, corrected]) done(await redress.review(id, { verdict: "approve" }, SENIOR));
    for (const id of [uncorrected, corrected, ...idsIn("awaiting_return")])
      expect(done(await redress.receive(id)).status).toBe("resolved");
    const paid = (await listed(redress.ledger())).filter(({ status }) => status === "succeeded");
    expect(paid.map(({ amount }) => amount).sort()).toEqual(["100.00", "20.00", "80.00", "90.00"]);
    expect((await redress.verifyAudit()).ok).toBe(true);
  });
});

test("`cases replay` prints the correction behind a letter that an older release worded otherwise", async () => {
  const { data, idsIn } = await openFixture("format-6");
  const [id = ""] = idsIn("resolved");
  const replay = (...flags: string[]) => run(["cases", "replay", id, "--data", data, ...flags]);
  const file = new Database(join(data, "redress.db"));
  file.prepare("update cases set data = json_set(data, '$.state.draft.draft.text', 'Refunded.') where id = ?").run(id);
  file.close();
  expect(await replay()).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("(letters-name-their-subject). Letters now name their items"),
  });
  expect((await replay("--json")).lines()).toMatchObject([
    { replay: { same: false, differences: ["message"], correction: { name: "letters-name-their-subject" } } },
  ]);
});
