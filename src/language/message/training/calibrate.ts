import { sumOf } from "../../../base/lists.ts";
import { likeliest, softmax } from "../intents/model.ts";
import type { Example } from "./examples.ts";
import { fit, scoresOf } from "./fit.ts";

export interface Band {
  from: number;
  examples: number;
  meanConfidence: number;
  accuracy: number;
}

export interface Calibration {
  temperature: number;
  /** How often the model was right at each level of confidence, on patterns that it had not seen. */
  bands: Band[];
}

const FOLDS = 5;
const TEMPERATURES = Array.from({ length: 31 }, (_, step) => (10 + step) / 20);
const BAND_EDGES = [0, 0.5, 0.7, 0.9];

/** Finds the temperature that best fits predictions on unseen patterns. */
export function calibrate(examples: readonly Example[]): Calibration {
  const unseen = Array.from({ length: FOLDS }, (_, fold) => {
    const weights = fit(examples.filter(({ pattern }) => pattern % FOLDS !== fold));
    const heldOut = examples.filter(({ pattern }) => pattern % FOLDS === fold);
    return heldOut.map((example) => ({ label: example.label, scores: scoresOf(weights, example) }));
  }).flat();
  const losses = TEMPERATURES.map((candidate) =>
    sumOf(unseen, ({ label, scores }) => -Math.log(softmax(scores.slice(), 1 / candidate)[label] ?? 0)),
  );
  const temperature = TEMPERATURES[losses.indexOf(Math.min(...losses))] ?? 1;
  const results = unseen.map(({ label, scores }) => {
    const best = likeliest(softmax(scores, 1 / temperature));
    return { confidence: scores[best] ?? 0, right: best === label };
  });
  const bands = BAND_EDGES.map((from, at): Band => {
    const within = results.filter(({ confidence }) => confidence >= from && confidence < (BAND_EDGES[at + 1] ?? 2));
    return {
      from,
      examples: within.length,
      meanConfidence: sumOf(within, ({ confidence }) => confidence) / within.length,
      accuracy: sumOf(within, ({ right }) => Number(right)) / within.length,
    };
  });
  return { temperature, bands };
}
