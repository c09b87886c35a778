import { expect, inject, test } from "vitest";
import { freshDatabase } from "../support/database.ts";
import type { Removed } from "./removals.ts";
import { simulate } from "./simulate.ts";

const onPostgres = Boolean(inject("postgresUrl"));
const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

test("under faults, Stripe's books and the ledger agree to the cent", async () => {
  let refunds = 0;
  for (const seed of seeds(onPostgres ? 5 : 40)) {
    const { problems, counts } = await simulate(seed, { database: await freshDatabase() });
    expect({ seed, problems }).toEqual({ seed, problems: [] });
    refunds += counts["refunds at Stripe"] ?? 0;
  }
  expect(refunds).toBeGreaterThan(0);
});

test("a seed tells the same story every time, on either database", async () => {
  const again = await simulate(7, { database: await freshDatabase() });
  expect(again.counts).toEqual((await simulate(7)).counts);
  expect(again.head.seq).toBe((await simulate(7)).head.seq);
});

async function firstProblem(without: Removed, kind: string) {
  for (const seed of seeds(200)) {
    const problem = (await simulate(seed, { without })).problems.find((each) => each.startsWith(kind));
    if (problem) return { seed, problem };
  }
  throw new Error(`No seed noticed that the ${without} was missing`);
}

if (!onPostgres)
  test.each([
    ["idempotency key", "paid twice"],
    ["reservation", "overpromised"],
  ] as const)("without the %s a customer is %s, on a seed that passes with it", async (without, kind) => {
    const { seed } = await firstProblem(without, kind);
    expect((await simulate(seed)).problems).toEqual([]);
  });
