import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "../../src/engine/engine.ts";
import { postgresPrograms, startPostgres } from "../../test/support/postgres-server.ts";
import { workingEncoder } from "./encoder.ts";
import { type Benchmark, type Finding, figure, median, percentile, spread } from "./figures.ts";
import { CAPACITY_CASES, capacityOf, type Node, reviewerKey, startNode } from "./node.ts";
import { counter, openBenchShop, requestFor } from "./workload.ts";

const MOST_A_SECOND = 2000;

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

interface Run {
  node: Node;
  engine: Engine;
  next(): number;
  scale: number;
}

async function steadily({ node, next, scale }: Run): Promise<Finding> {
  const rounds: Reply[][] = [];
  for (let round = 0; round < 5; round += 1) rounds.push(await sendAtRate(node, 50, 10 * scale, next));
  const p99s = rounds.map((replies) => percentile(timesOf(replies), 0.99));
  return {
    measure: "POST /v1/cases at 50 a second, p99",
    result: `${spread(p99s, " ms")}; median ${figure(median(timesOf(rounds.flat())))} ms`,
    target: "under 100 ms",
    met: rounds.flat().every(({ status }) => status === 201) && median(p99s) < 100,
  };
}

async function overload({ node, engine, next, scale }: Run, setting: string): Promise<Finding> {
  const stored = async (): Promise<number> =>
    (await engine.store.db.selectFrom("cases").select("seq").execute()).length;
  const aSecond = Math.min(MOST_A_SECOND, Math.round(3 * (await capacityOf(node, next))));
  const before = await stored();
  const flood = await sendAtRate(node, aSecond, 8 * scale, next);
  const taken = flood.filter(({ status }) => status === 201);
  const refused = flood.filter(({ status }) => status === 503 || status === 429);
  const lost = before + taken.length - (await stored());
  const p95 = (replies: Reply[]): number => percentile(timesOf(replies), 0.95);
  const said = (replies: Reply[]): string => (replies.length > 0 ? `${figure(p95(replies))} ms` : "none");
  return {
    measure: `Overload ${setting}, at ${figure(aSecond)} a second, three times its pace`,
    result: `${taken.length} taken (p95 ${said(taken)}), ${refused.length} refused (p95 ${said(refused)}), ${lost} lost`,
    target: "none lost, and p95 under 1 s",
    met: lost === 0 && taken.length + refused.length === flood.length && p95(taken) < 1000,
  };
}

export const http: Benchmark = async ({ folder, scale }) => {
  const findings: Finding[] = [];
  async function onNode(database: string, reader: string, measure: (run: Run) => Promise<Finding[]>): Promise<void> {
    const engine = await openBenchShop(database, Math.ceil(19_000 * scale) + 2 * CAPACITY_CASES);
    const node = await startNode(database, await reviewerKey(engine), reader);
    const next = counter();
    try {
      await capacityOf(node, next);
      findings.push(...(await measure({ node, engine, next, scale })));
    } finally {
      await node.stop();
      await engine.store.close();
    }
  }
  await onNode(`sqlite:${join(folder, "redress.db")}`, "off", async (run) => [
    await steadily(run),
    await overload(run, "on SQLite"),
  ]);
  const encoder = await workingEncoder();
  encoder?.close();
  if (encoder)
    await onNode(`sqlite:${join(folder, "encoder.db")}`, process.env.REDRESS_READER ?? "", async (run) => [
      await overload(run, "with the encoder"),
    ]);
  if (postgresPrograms()) {
    const server = await startPostgres({ durable: true });
    await onNode(server.url, "off", async (run) => [await overload(run, "on PostgreSQL")]).finally(server.stop);
  }
  return findings;
};
