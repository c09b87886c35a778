import { statSync } from "node:fs";
import { join } from "node:path";
import { openEngine } from "../../src/open.ts";
import { openBaseline } from "./baseline.ts";
import { type Benchmark, figure, interleaved, median, perSecond, spread } from "./figures.ts";
import { counter, openBenchShop, playCase, requestFor } from "./workload.ts";

const ROUNDS = 7;
const CASES_A_ROUND = 240;

export const cases: Benchmark = async ({ folder }) => {
  const total = (ROUNDS + 1) * CASES_A_ROUND;
  const [ours, theirs] = [join(folder, "redress.db"), join(folder, "baseline.db")];
  await (await openBenchShop(`sqlite:${ours}`, total)).store.close();
  const bytesBefore = statSync(ours).size;
  const engine = await openEngine({ database: `sqlite:${ours}` });
  const baseline = openBaseline(theirs);
  const [nextOurs, nextTheirs] = [counter(), counter()];
  const rates = await interleaved(ROUNDS, {
    redress: () => perSecond(CASES_A_ROUND, () => playCase(engine, nextOurs())),
    baseline: () =>
      perSecond(CASES_A_ROUND, () => {
        const number = nextTheirs();
        return baseline.play(number, requestFor(number).text);
      }),
  });
  await engine.store.close();
  baseline.close();

  const times = median(rates.redress) / median(rates.baseline);
  const [bytes, baselineBytes] = [(statSync(ours).size - bytesBefore) / total, statSync(theirs).size / total];
  return [
    {
      measure: "Whole cases a second",
      result: `${spread(rates.redress)} against ${spread(rates.baseline)}: ${figure(times)} times`,
      target: "2 times",
      met: times >= 2,
    },
    {
      measure: "Bytes for a closed case",
      result: `${figure(bytes)} against ${figure(baselineBytes)}: ${figure((100 * bytes) / baselineBytes)}%`,
      target: "25%",
      met: bytes <= baselineBytes / 4,
    },
  ];
};
