import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadPreset } from "../../src/presets/presets.ts";
import { redress } from "../support/cli.ts";
import { temporaryFolder } from "../support/database.ts";
import { NOW, shopWith } from "../support/shop.ts";

const refund = (orderId: string, paid: string) =>
  JSON.stringify({ intent: "refund", orderId, amount: "10.00", expect: { paid } });

function folderWith(files: Record<string, string>) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return (name: string) => join(folder, name);
}

test("a preset's own samples pass on any day", async () => {
  const { status, lines } = await redress(["eval", "--preset", "refund-desk", "--now", "2031-01-01", "--json"]);
  expect(status).toBe(0);
  expect(lines()).toHaveLength(readFileSync(loadPreset("refund-desk").requestsFile, "utf8").trim().split("\n").length);
});

test("a file runs on the policy and shop beside it, and a failure gives its place and status 1", async () => {
  const pathOf = folderWith({
    "policy.md": loadPreset("triage").policySource,
    "shop.json": JSON.stringify(shopWith()),
    "mine.jsonl": [refund("A-1", "20"), refund("A-1", "10")].join("\n"),
  });
  const { status, stdout } = await redress(["eval", pathOf("mine.jsonl")]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/FAIL.*mine\.jsonl:1\)\s+paid: expected "20", but it is "10\.00".*1 passed, 1 failed/s);
});

test("a file with nothing beside it runs on a copy of the store, which is left as it was", async () => {
  const pathOf = folderWith({ "mine.jsonl": refund("ORD-5001", "10") });
  const store = ["--data", pathOf("data"), "--now", NOW, "--json"];
  await redress(["init", "--preset", "triage", "--demo", ...store]);
  expect((await redress(["eval", pathOf("mine.jsonl"), ...store])).lines()).toMatchObject([{ passed: true }]);
  expect((await redress(["ledger", ...store])).lines()).toEqual([]);
});
