import { statSync } from "node:fs";
import { join } from "node:path";
import { dryRun } from "../../src/cases/intake/dry-run.ts";
import { recordOfRow } from "../../src/cases/storage/case-rows.ts";
import { currentPolicy } from "../../src/shop-data/policies.ts";
import { openEngine } from "../../src/wiring/open-engine.ts";
import { openBaseline } from "./baseline.ts";
import { workingEncoder } from "./encoder.ts";
import { type Benchmark, type Finding, figure, interleaved, median, perSecond, spread } from "./figures.ts";
import { CALLER, counter, openBenchShop, playCase, requestFor } from "./workload.ts";

const ROUNDS = 7;
const CASES_A_ROUND = 240;
const KINDS = 3;
const BASELINES = {
  message: "a baseline that carries only the message",
  state: "a baseline that carries the case's state",
};

async function withEncoder(database: string): Promise<Finding[]> {
  const encoder = await workingEncoder();
  if (!encoder) return [];
  const count = CASES_A_ROUND / 4;
  const engine = { ...(await openBenchShop(database, (ROUNDS + 1) * count)), encoder };
  const next = counter();
  const { rates } = await interleaved(ROUNDS, { rates: () => perSecond(count, () => playCase(engine, next())) });
  encoder.close();
  await engine.store.close();
  return [{ measure: "Whole cases a second with the encoder", result: spread(rates) }];
}

/** A baseline's cost depends on what its graph carries, so there are two: the least possible, and what ours holds. */
export const cases: Benchmark = async ({ folder }) => {
  const total = (ROUNDS + 1) * CASES_A_ROUND;
  const pathOf = (name: string): string => join(folder, `${name}.db`);
  const seed = await openBenchShop(`sqlite:${pathOf("redress")}`, KINDS + total);
  for (let number = 0; number < KINDS; number += 1) await playCase(seed, number);
  const states = (await seed.store.db.selectFrom("cases").select(["seq", "data"]).orderBy("seq").execute()).map(
    (row) => recordOfRow(row).state,
  );
  await seed.store.close();
  const bytesBefore = statSync(pathOf("redress")).size;

  const engine = await openEngine({ database: `sqlite:${pathOf("redress")}` });
  const [bare, loaded] = [openBaseline(pathOf("message")), openBaseline(pathOf("state"))];
  function contender(play: (number: number) => Promise<void>): () => Promise<number> {
    const next = counter(KINDS);
    return () => perSecond(CASES_A_ROUND, () => play(next()));
  }
  const options = { caller: CALLER, policy: (await currentPolicy(engine)).policy };
  const rates = await interleaved(ROUNDS, {
    // Each round previews the requests that are played next, so that their orders are still untouched.
    unstored: contender(async (number) => {
      const { decision } = await dryRun(engine, requestFor(number), options);
      if (!decision.refund) throw new Error(`Request ${number} was not given a refund`);
    }),
    redress: contender((number) => playCase(engine, number)),
    message: contender((number) => bare.play(number, requestFor(number).text)),
    state: contender((number) => loaded.play(number, states[number % KINDS])),
  });
  await engine.store.close();
  bare.close();
  loaded.close();

  const bytes = (statSync(pathOf("redress")).size - bytesBefore) / total;
  const compared = (["state", "message"] as const).flatMap((name): Finding[] => {
    const times = median(rates.redress) / median(rates[name]);
    const theirs = statSync(pathOf(name)).size / total;
    return [
      {
        measure: `Whole cases a second, against ${BASELINES[name]}`,
        result: `${spread(rates.redress)} against ${spread(rates[name])}: ${figure(times)} times`,
        target: "2 times",
        met: times >= 2,
      },
      {
        measure: "Bytes for a closed case, against the same",
        result: `${figure(bytes)} against ${figure(theirs)}: ${figure((100 * bytes) / theirs)}%`,
        target: "25%",
        met: bytes <= theirs / 4,
      },
    ];
  });
  return [
    ...compared,
    {
      measure: "The same requests a second when only read and decided, with nothing stored",
      result: spread(rates.unstored),
    },
    ...(await withEncoder(`sqlite:${pathOf("encoder")}`)),
  ];
};
