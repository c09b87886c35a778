import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { redress } from "../support/cli.ts";
import { freshDatabase } from "../support/database.ts";
import { NOW } from "../support/shop.ts";
import { openReturnsShop, POLICY } from "./backtest-insights-support.ts";

it("backtests, reports and exports for eval from the command line", { timeout: 120_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), "redress-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const fresh = await freshDatabase();
  const database = fresh.startsWith("postgres") ? fresh : `sqlite:${join(folder, "shop.db")}`;
  const shop = await openReturnsShop(POLICY, { database });
  await shop.ask(30, { days: 20 });
  await shop.approve((await shop.revise((await shop.ask(60)).id, "refund 90%")).id);
  const run = (...args) => redress([...args, "--database", database, "--now", NOW]);
  const saved = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };

  const shorter = saved("shorter.md", POLICY.replace(/\b30\b/g, "14"));
  expect((await run("policy", "backtest", shorter, "--json")).lines()).toMatchObject([{ cases: 2, changed: 1 }]);
  expect((await run("policy", "backtest", shorter)).stdout).toMatch(/1 of 2 cases.*late +approve +reject.*-30\.00/s);
  expect((await run("insights")).stdout).toContain("2 resolved, 50% without a person");
  const { stdout } = await run("cases", "export-corrected");
  expect((await run("eval", saved("corrected.jsonl", stdout), "--json")).lines()).toMatchObject([{ passed: true }]);
});
