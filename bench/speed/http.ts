import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Benchmark, figure, median, percentile, spread } from "./figures.ts";
import { type Node, reviewerKey, startNode } from "./node.ts";
import { counter, openBenchShop, requestFor } from "./workload.ts";

interface Reply {
  status: number;
  ms: number;
}

/** Sends on a fixed schedule, and times each reply from when it was due, so that a stall cannot hide. */
async function sendAtRate(node: Node, aSecond: number, seconds: number, next: () => number): Promise<Reply[]> {
  const started = performance.now();
  const replies: Promise<Reply>[] = [];
  for (let sent = 0; sent < aSecond * seconds; sent += 1) {
    const due = started + (sent * 1000) / aSecond;
    if (due > performance.now()) await sleep(due - performance.now());
    replies.push(
      node
        .send("/v1/cases", requestFor(next()))
        .then(
          async (response) =>
            (await response.arrayBuffer()) && { status: response.status, ms: performance.now() - due },
        ),
    );
  }
  return Promise.all(replies);
}

const timesOf = (replies: readonly Reply[]): number[] => replies.map(({ ms }) => ms);

export const http: Benchmark = async ({ folder }) => {
  const database = `sqlite:${join(folder, "redress.db")}`;
  const engine = await openBenchShop(database, 10_000);
  const node = await startNode(database, await reviewerKey(engine));
  const next = counter();
  try {
    const rounds: Reply[][] = [];
    for (let round = 0; round <= 5; round += 1) rounds.push(await sendAtRate(node, 50, round === 0 ? 3 : 10, next));
    const steady = rounds.slice(1);
    const p99s = steady.map((replies) => percentile(timesOf(replies), 0.99));
    const allTaken = steady.flat().every(({ status }) => status === 201);

    const flood = await sendAtRate(node, 600, 8, next);
    const [taken, refused] = [
      flood.filter(({ status }) => status === 201),
      flood.filter(({ status }) => status === 503 || status === 429),
    ];
    const stored = (await engine.store.db.selectFrom("cases").select("seq").execute()).length;
    const lost = rounds.flat().filter(({ status }) => status === 201).length + taken.length - stored;
    const p95 = (replies: Reply[]): string =>
      replies.length > 0 ? `${figure(percentile(timesOf(replies), 0.95))} ms` : "none";
    return [
      {
        measure: "POST /v1/cases at 50 a second, p99",
        result: `${spread(p99s, " ms")}; median ${figure(median(timesOf(steady.flat())))} ms`,
        target: "under 100 ms",
        met: allTaken && median(p99s) < 100,
      },
      {
        measure: "Overload, at 600 a second",
        result: `${taken.length} taken (p95 ${p95(taken)}), ${refused.length} refused (p95 ${p95(refused)}), ${lost} lost`,
        target: "none lost",
        met: lost === 0 && taken.length + refused.length === flood.length,
      },
    ];
  } finally {
    await node.stop();
    await engine.store.close();
  }
};
