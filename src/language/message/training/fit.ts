import { seededRandom } from "../../../base/random.ts";
import { LABELS, scaleFor, softmax, WEIGHT_STEP } from "../intents/model.ts";
import type { Example } from "./examples.ts";

/** For each feature, a weight for each label. */
export type Weights = Map<string, Float64Array>;

const EPOCHS = 8;
const LEARNING_RATE = 0.8;
const DECAY = 0.0001;
const SHARE_DROPPED = 0.25;
const FEWEST_SIGHTINGS = 3;
const SMALLEST_KEPT = 0.12;

/** Stochastic gradient descent on the cross-entropy. Features are dropped at random so that none is relied on alone. */
export function fit(examples: readonly Example[]): Weights {
  const weights = emptyWeights(examples);
  const rows = examples.map(({ label, features }) => ({
    label,
    scale: scaleFor(features.length),
    vectors: features.flatMap((feature) => weights.get(feature) ?? []),
    turn: 0,
  }));
  const random = seededRandom("fit");
  for (let epoch = 0; epoch < EPOCHS; epoch += 1) {
    const rate = LEARNING_RATE * (1 - epoch / EPOCHS);
    for (const row of rows) row.turn = random();
    for (const { label, scale, vectors } of rows.sort((a, b) => a.turn - b.turn)) {
      const kept = vectors.filter(() => random() >= SHARE_DROPPED);
      const errors = softmax(sumOfVectors(kept), scale / (1 - SHARE_DROPPED));
      errors[label] = (errors[label] ?? 0) - 1;
      for (const vector of kept) {
        for (let at = 0; at < vector.length; at += 1) {
          vector[at] = (vector[at] ?? 0) * (1 - rate * DECAY) - rate * (errors[at] ?? 0);
        }
      }
    }
  }
  return weights;
}

/** An example's scores, before the temperature is applied. */
export function scoresOf(weights: Weights, { features }: Example): Float64Array {
  const scale = scaleFor(features.length);
  return sumOfVectors(features.flatMap((feature) => weights.get(feature) ?? [])).map((score) => score * scale);
}

/** Rounds the weights and leaves out those too small to matter. */
export function compact(weights: Weights): Record<string, number[]> {
  const entries = [...weights].map(([feature, vector]): [string, number[]] => [
    feature,
    [...vector].flatMap((weight, label) =>
      Math.abs(weight) < SMALLEST_KEPT ? [] : [label, Math.round(weight / WEIGHT_STEP)],
    ),
  ]);
  return Object.fromEntries(entries.filter(([, pairs]) => pairs.length > 0).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function emptyWeights(examples: readonly Example[]): Weights {
  const sightings = new Map<string, number>();
  for (const { features } of examples) {
    for (const feature of features) sightings.set(feature, (sightings.get(feature) ?? 0) + 1);
  }
  const common = [...sightings].filter(([, count]) => count >= FEWEST_SIGHTINGS);
  return new Map(common.map(([feature]) => [feature, new Float64Array(LABELS.length)]));
}

function sumOfVectors(vectors: readonly Float64Array[]): Float64Array {
  const sum = new Float64Array(LABELS.length);
  for (const vector of vectors) for (let at = 0; at < sum.length; at += 1) sum[at] = (sum[at] ?? 0) + (vector[at] ?? 0);
  return sum;
}
