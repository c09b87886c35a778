import { describe, expect, it } from "vitest";
import { compileCondition } from "./condition.ts";
import { decidingClauses, evaluate, explain } from "./evaluate.ts";
import { Money } from "./exact-money.ts";

const money = (minor, currency = "USD") => new Money(minor, currency, "USD");
const truthOf = (source, scope) => evaluate(compileCondition(source), scope);
const traceOf = (source, scope) => explain(decidingClauses(compileCondition(source), scope));

describe("money in a condition", () => {
  it.each([
    ["order.total < 50", 4999, true],
    ["order.total < 50", 5000, false],
    ["order.total == 0.3", 30, true],
    ["order.total != 0.3", 30, false],
    ["200 < order.total", 20_001, true],
    ["order.total + order.total + order.total == 0.3", 10, true],
    ["order.total * 2 >= 99.98", 4999, true],
  ])("is exact: %s with %i cents is %s", (source, cents, truth) => {
    expect(truthOf(source, { order: { total: money(cents) } })).toBe(truth);
  });

  it("cannot be measured against a limit in another currency, except zero", () => {
    const scope = { order: { total: money(500, "JPY") } };
    expect(truthOf("order.total < 50", scope)).toEqual({ unknown: "the amount is in JPY and the limit in USD" });
    expect(truthOf("order.total > 0", scope)).toBe(true);
    expect(truthOf('order.total < money("7000", "JPY")', scope)).toBe(true);
  });
});

describe("a missing fact", () => {
  const scope = { request: { intent: "return" }, line: { finalSale: true } };

  it("leaves a condition open, and is named", () => {
    expect(truthOf("!(line.daysSinceDelivery > 30)", scope)).toEqual({ unknown: "the delivery date is not known" });
  });

  it("does not matter when the rest decides", () => {
    expect(truthOf('line.daysSinceDelivery > 30 && request.intent == "refund"', scope)).toBe(false);
    expect(truthOf("line.daysSinceDelivery > 30 || line.finalSale", scope)).toBe(true);
  });

  it("can be asked about with has(), even when there is no order", () => {
    expect(truthOf("has(order.daysSincePlaced) && order.daysSincePlaced > 90", scope)).toBe(false);
  });
});

describe("a trace", () => {
  const scope = {
    request: { intent: "return", amount: money(3000) },
    order: { daysSincePlaced: 12n },
    line: { daysSinceDelivery: 34n, finalSale: false },
  };

  it("gives the comparison that decided, and leaves out what only sets the rule's scope", () => {
    expect(traceOf('request.intent == "return" && line.daysSinceDelivery > 30', scope)).toBe(
      "delivered 34 days ago; the limit is 30",
    );
  });

  it("names only the alternative that held", () => {
    expect(traceOf("line.finalSale || order.daysSincePlaced > 7", scope)).toBe("placed 12 days ago; the limit is 7");
  });

  it("keeps each limit with its fact", () => {
    expect(traceOf("request.amount < 50 && order.daysSincePlaced <= 30", scope)).toBe(
      "asked for $30.00 (the limit is $50.00) and placed 12 days ago (the limit is 30)",
    );
  });
});
