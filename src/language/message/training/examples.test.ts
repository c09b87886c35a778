import { statSync } from "node:fs";
import { expect, it } from "vitest";
import { readStoredModel, WEIGHTS_FILE } from "../intents/classifier.ts";
import { expand, loadTrainingSet } from "./examples.ts";

it("has weights that were trained on the current examples and features", () => {
  const advice = "the weights are stale: run npx tsx scripts/train-intents.ts";
  expect(readStoredModel().fingerprint, advice).toBe(loadTrainingSet().fingerprint);
});

it("keeps the weights under 1.5 MB", () => {
  expect(statSync(WEIGHTS_FILE).size).toBeLessThan(1_500_000);
});

it("fills slots and choices within one another", () => {
  const slots = new Map([["order", ["{my|the} order"]]]);
  expect(expand("{cancel <order>|stop} {|now}", slots, () => 0)).toBe("cancel my order");
});

it("names a slot that is not defined", () => {
  expect(() => expand("cancel <ordr>", new Map(), () => 0)).toThrow("slots.txt has no <ordr>");
});
