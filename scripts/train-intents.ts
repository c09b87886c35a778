// Trains the intent classifier on assets/intents and writes its weights there.
//   npx tsx scripts/train-intents.ts [--keep-temperature]   the flag skips cross-validation, which takes most of the time
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { readStoredModel, WEIGHTS_FILE } from "../src/language/message/intents/classifier.ts";
import type { StoredModel } from "../src/language/message/intents/model.ts";
import { calibrate } from "../src/language/message/training/calibrate.ts";
import { loadTrainingSet } from "../src/language/message/training/examples.ts";
import { compact, fit } from "../src/language/message/training/fit.ts";

const { values } = parseArgs({ options: { "keep-temperature": { type: "boolean" } } });
const { examples, vocabulary, fingerprint } = loadTrainingSet();
const { temperature, bands } = values["keep-temperature"] ? { ...readStoredModel(), bands: [] } : calibrate(examples);
const model: StoredModel = { fingerprint, temperature, vocabulary, weights: compact(fit(examples)) };
const json = `${JSON.stringify(model)}\n`;
writeFileSync(WEIGHTS_FILE, json);

const patterns = new Set(examples.map(({ pattern }) => pattern)).size;
console.log(`${examples.length} examples from ${patterns} patterns; ${Math.round(json.length / 1000)} kB of weights`);
console.log(`temperature ${temperature}`);
for (const { from, examples: count, meanConfidence, accuracy } of bands) {
  console.log(
    `confidence from ${from}: ${count} unseen examples, mean ${meanConfidence.toFixed(2)}, right ${accuracy.toFixed(2)}`,
  );
}
