import { join } from "node:path";
import { type Benchmark, figure } from "./figures.ts";
import { type Node, playTogether, reviewerKey, startNode } from "./node.ts";
import { counter, openBenchShop } from "./workload.ts";

const SAMPLES = 20;

async function megabytes(node: Node): Promise<number> {
  return Number(/^process_resident_memory_bytes (\d+)/m.exec(await (await node.send("/metrics")).text())?.[1]) / 1e6;
}

export const memory: Benchmark = async ({ folder, scale }) => {
  const total = 100_000 * scale;
  const database = `sqlite:${join(folder, "redress.db")}`;
  const engine = await openBenchShop(database, total);
  const node = await startNode(database, await reviewerKey(engine));
  await engine.store.close();
  const next = counter();
  const samples: number[] = [];
  try {
    for (let sample = 0; sample < SAMPLES; sample += 1) {
      await playTogether([node], total / SAMPLES, next);
      samples.push(await megabytes(node));
    }
  } finally {
    await node.stop();
  }
  const byQuarter = [1, 2, 3, 4].map((quarter) =>
    Math.max(...samples.slice(((quarter - 1) * SAMPLES) / 4, (quarter * SAMPLES) / 4)),
  );
  const result = `${byQuarter.map(figure).join(", ")} MB, the most in each quarter`;
  return [
    {
      measure: `Server memory over ${figure(total)} cases`,
      result,
      target: "flat, under 250 MB",
      met: Math.max(...samples) < 250,
    },
  ];
};
