import { postgresPrograms, startPostgres } from "../../test/support/postgres-server.ts";
import { type Benchmark, interleaved, spread } from "./figures.ts";
import { playTogether, reviewerKey, startNode } from "./node.ts";
import { counter, openBenchShop } from "./workload.ts";

const ROUNDS = 5;
const CASES_A_ROUND = 300;

export const postgres: Benchmark = async () => {
  if (!postgresPrograms()) return [{ measure: "PostgreSQL", result: "skipped: it is not installed" }];
  const server = await startPostgres({ durable: true });
  try {
    const engine = await openBenchShop(server.url, 2 * (ROUNDS + 1) * CASES_A_ROUND);
    const key = await reviewerKey(engine);
    await engine.store.close();
    const nodes = [await startNode(server.url, key), await startNode(server.url, key)];
    const next = counter();
    const rates = await interleaved(ROUNDS, {
      one: () => playTogether(nodes.slice(0, 1), CASES_A_ROUND, next),
      two: () => playTogether(nodes, CASES_A_ROUND, next),
    }).finally(() => Promise.all(nodes.map((node) => node.stop())));
    return [
      { measure: "Whole cases a second over HTTP on PostgreSQL, one node", result: spread(rates.one) },
      { measure: "The same with two nodes", result: spread(rates.two) },
    ];
  } finally {
    server.stop();
  }
};
