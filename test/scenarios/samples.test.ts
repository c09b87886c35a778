import { expect, test } from "vitest";
import { evaluateSamples } from "../../src/evaluation/evaluate.ts";
import { listPresets, loadPreset } from "../../src/presets/presets.ts";

test.each(listPresets())("every sample request of $name gets the result that it expects", async ({ name }) => {
  const { requestsFile: file, policySource, shopAt, today: now } = loadPreset(name);
  const results = [];
  for await (const result of evaluateSamples({ file, policySource, records: shopAt(now), now })) results.push(result);
  expect(results.length).toBeGreaterThan(0);
  expect(results.filter(({ passed }) => !passed)).toEqual([]);
});
