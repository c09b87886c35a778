import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { type Case, openRedress } from "../../src/index.ts";
import { MIGRATIONS } from "../../src/store/migrations/all.ts";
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
  return { redress, expected, idsIn };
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
