import { describe, expect, it } from "vitest";
import { evaluateLine } from "../../src/evaluation/evaluate.ts";
import { backtest } from "../../src/studio/backtest/backtest.ts";
import { correctedSamples } from "../../src/studio/insights/corrected-samples.ts";
import { insights } from "../../src/studio/insights/insights.ts";
import { draftOf, openReturnsShop, POLICY, withRule } from "./backtest-insights-support.ts";

const HOUR = 3_600_000;

describe("insights", () => {
  it("counts the period's cases by the shop's day, with their times, money and reasons", async () => {
    const shop = await openReturnsShop();
    await shop.ask(10);
    await shop.passDays(5);
    await shop.ask(20, { reason: "wrong_size" });
    await shop.ask(40, { intent: "exchange", exchangeFor: "M", reason: "wrong_size" });
    const yen = await shop.ask(900, { currency: "JPY" });
    await shop.pass(10 * HOUR);
    await shop.approve(yen.id);
    await shop.ask(80, { reason: "changed_mind" });

    const report = await insights(shop.engine, { days: 2 });
    expect(report).toMatchObject({
      period: { from: "2026-06-05", to: "2026-06-06" },
      cases: 4,
      sample: null,
      byIntent: [
        { intent: "return", cases: 3, withoutPerson: 1 },
        { intent: "exchange", cases: 1 },
      ],
      byDay: [
        { date: "2026-06-05", cases: 0 },
        { cases: 4, byIntent: { return: 3, exchange: 1 } },
      ],
      resolved: { cases: 3, withoutPerson: 2, share: 2 / 3 },
      timeToResolution: { medianMinutes: 0, p90Minutes: 600 },
      timeToVerdict: { medianMinutes: 600 },
      money: [
        { currency: "JPY", refunded: "900" },
        { currency: "USD", refunded: "20.00", keptByExchanges: "40.00" },
      ],
      returnReasons: [{ product: "Coat", units: 4, reasons: { wrong_size: 2, changed_mind: 1, unstated: 1 } }],
    });
    expect(report.timeToResolution.buckets.map(({ cases }) => cases)).toEqual([2, 0, 0, 1, 0, 0, 0]);
  });

  it("is empty for a new shop, and refuses a bad period", async () => {
    const { engine } = await openReturnsShop();
    expect(await insights(engine)).toMatchObject({ cases: 0, resolved: { share: null }, money: [], suggestions: [] });
    await expect(insights(engine, { days: 0 })).rejects.toThrow("days");
  });

  it("puts each overturn down to the rule that the reviewer first saw", async () => {
    const shop = await openReturnsShop();
    await shop.approve((await shop.ask(60)).id);
    await shop.deny((await shop.ask(60)).id);
    await shop.approve((await shop.revise((await shop.ask(60)).id, "the item was opened")).id);
    await shop.approve((await shop.revise((await shop.ask(60, { days: 40 })).id, "make an exception")).id);
    await shop.approve((await shop.ask(60, { days: 40 })).id);
    const { rules } = await insights(shop.engine);
    expect(rules.map(({ ruleId, overturned, reviewed }) => `${ruleId} ${overturned}/${reviewed}`)).toEqual([
      "in-time 1/3",
      "unused 1/3",
      "late 1/2",
    ]);
  });

  it("suggests a limit only as far as every case supports it, and says when it has sampled", {
    timeout: 60_000,
  }, async () => {
    const shop = await openReturnsShop();
    for (let price = 55; price < 74; price += 1) await shop.approve((await shop.ask(price)).id);
    expect((await insights(shop.engine)).suggestions).toEqual([]);
    await shop.approve((await shop.ask(78)).id);
    await shop.approve((await shop.ask(85)).id);
    await shop.approve((await shop.revise((await shop.ask(90)).id, "refund $20")).id);

    const [suggestion, ...others] = (await insights(shop.engine)).suggestions;
    expect(others).toEqual([]);
    expect(suggestion.evidence).toContain("All 20 refunds between $50 and $80");
    expect(suggestion.source).toBe(POLICY.replace(/(?<=\$|[<=] )50\b/g, "80"));
    expect((await backtest(shop.engine, draftOf(suggestion.source))).workload.difference).toBe(-20);

    await shop.passDays(1);
    for (let more = 0; more < 8; more += 1) await shop.ask(10);
    expect(await insights(shop.engine, { days: 1, mostCases: 4 })).toMatchObject({
      cases: 8,
      sample: { read: 4, of: 8 },
      money: [{ refunded: "80.00" }],
    });
  });

  it("suggests a longer window when reviewers always make an exception", { timeout: 60_000 }, async () => {
    const shop = await openReturnsShop();
    for (let index = 0; index < 20; index += 1)
      await shop.approve(
        (await shop.revise((await shop.ask(10, { days: 31 + (index % 10) })).id, "make an exception")).id,
      );
    await shop.approve((await shop.ask(10, { days: 50 })).id);
    expect((await insights(shop.engine)).suggestions).toMatchObject([
      { kind: "window", ruleIds: ["in-time", "late"], source: POLICY.replace(/\b30\b/g, "45") },
    ]);
  });
});

describe("corrected cases as samples", () => {
  async function exported(engine, options) {
    const samples = [];
    for await (const sample of correctedSamples(engine, options)) samples.push(sample);
    return samples;
  }
  const run = (line, policySource = POLICY) =>
    evaluateLine(line, 1, { policySource, records: [], now: new Date(0) }, draftOf(policySource).settings);

  it("carries the facts of its day, an earlier refund among them, and fails when the policy drifts", async () => {
    const shop = await openReturnsShop();
    const { customerId, orderId } = await shop.ask(120, { intent: "refund", amount: "20" });
    const corrected = await shop.submit({ intent: "return", customerId, orderId });
    await shop.revise(corrected.id, "the item was opened");
    await shop.approve(corrected.id);
    await shop.revise((await shop.ask(60)).id, "refund 50%");
    await shop.passDays(90);

    const [sample, ...others] = await exported(shop.engine);
    expect(others).toEqual([]);
    expect(sample).toMatchObject({ caseId: corrected.id, line: expect.stringContaining('"amount":"90.00"') });
    expect((await run(sample.line)).problems).toEqual([]);
    expect((await run(sample.line, POLICY.replace("percent: 90", "percent: 80"))).passed).toBe(false);
  });

  it("unaided, passes only once the policy does by itself what the reviewer did", async () => {
    const shop = await openReturnsShop();
    await shop.approve((await shop.revise((await shop.ask(60, { days: 40 })).id, "make an exception")).id);
    const [{ line }] = await exported(shop.engine, { unaided: true });
    expect((await run(line)).passed).toBe(false);
    expect((await run(line, POLICY.replace(/\b30\b/g, "45"))).problems).toEqual([]);
  });

  it("says so when a case rests on history that a sample cannot hold", async () => {
    const shop = await openReturnsShop(withRule(POLICY, "again", "fraud", "customer.recentCases > 0", "escalate"));
    const { customerId, orderId } = await shop.ask(40, { intent: "refund", amount: "5" });
    const { id } = await shop.submit({ intent: "refund", amount: "5", customerId, orderId });
    await shop.approve((await shop.revise(id, "not fraud")).id);
    expect(await exported(shop.engine)).toEqual([{ caseId: id, skipped: expect.stringContaining("otherwise") }]);
  });
});
