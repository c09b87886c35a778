import { execFile } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { postgresPrograms, startPostgres } from "../../test/support/postgres-server.ts";
import { writeShopifyExport } from "../shopify-export.ts";
import { type Benchmark, type Finding, figure, percentile } from "./figures.ts";
import { capacityOf, type Node, PROGRAM, reviewerKey, startNode } from "./node.ts";
import { counter, openBenchShop, requestFor } from "./workload.ts";

const LINES = 200_000;
const LINES_IN_ORDER = 2;
const MOST_A_SECOND = 20;
const SHARE_OF_PACE = 0.5;
/** Enough for five minutes of requests, each about an order of its own. */
const CUSTOMERS = 6000;
const CONTROL_MS = 10_000;

interface Reply {
  ok: boolean;
  ms: number;
}

/** Sends on a fixed schedule until `ended` settles. Each reply is timed from when it was due, so a stall cannot hide. */
async function sendUntil(ended: Promise<unknown>, aSecond: number, send: () => Promise<Response>): Promise<Reply[]> {
  let running = true;
  const stop = (): void => {
    running = false;
  };
  ended.then(stop, stop);
  const succeeds = async (): Promise<boolean> => {
    const response = await send();
    await response.arrayBuffer();
    return response.ok;
  };
  const started = performance.now();
  const replies: Promise<Reply>[] = [];
  while (running) {
    const due = started + (replies.length * 1000) / aSecond;
    await sleep(Math.max(0, due - performance.now()));
    const outcome = succeeds().catch(() => false);
    replies.push(outcome.then((ok) => ({ ok, ms: performance.now() - due })));
  }
  return Promise.all(replies);
}

function findingOf(measure: string, replies: readonly Reply[]): Finding {
  const times = replies.map(({ ms }) => ms);
  const failed = replies.filter(({ ok }) => !ok).length;
  const [median, p99, most] = [0.5, 0.99, 1].map((share) => figure(percentile(times, share)));
  return {
    measure,
    result: `${failed} of ${replies.length} failed; median ${median} ms, p99 ${p99} ms, at most ${most} ms`,
    target: "none fails, and p99 under 1 s",
    met: failed === 0 && percentile(times, 0.99) < 1000,
  };
}

async function importBeside(node: Node, name: string, run: () => Promise<number>): Promise<Finding[]> {
  const next = counter();
  await capacityOf(node, next);
  const pace = await capacityOf(node, next);
  const aSecond = Math.min(MOST_A_SECOND, pace * SHARE_OF_PACE);
  const submit = (): Promise<Response> => node.send("/v1/cases", requestFor(next() % CUSTOMERS));
  const askHealth = (): Promise<Response> => node.send("/health");
  const control = sleep(CONTROL_MS);
  const [before] = await Promise.all([sendUntil(control, aSecond, submit), sendUntil(control, aSecond, askHealth)]);
  const started = performance.now();
  const imported = run();
  const [cases, health, orders] = await Promise.all([
    sendUntil(imported, aSecond, submit),
    sendUntil(imported, aSecond, askHealth),
    imported,
  ]);
  const seconds = figure((performance.now() - started) / 1000);
  return [
    {
      measure: `An import beside a server on ${name}`,
      result: `${figure(orders * LINES_IN_ORDER)} lines in ${seconds} s`,
    },
    findingOf(`  POST /v1/cases meanwhile, at ${figure(aSecond)} a second, of its pace of ${figure(pace)}`, cases),
    findingOf("  GET /health meanwhile", health),
    { ...findingOf("  The same load with no import", before), target: undefined },
  ];
}

async function measureOn(name: string, database: string, file: string): Promise<Finding[]> {
  const engine = await openBenchShop(database, CUSTOMERS);
  const key = await reviewerKey(engine);
  await engine.store.close();
  const node = await startNode(database, key);
  const run = async (): Promise<number> => {
    const command = [PROGRAM, "import", file, "--json", "--database", database];
    const { stdout } = await promisify(execFile)(process.execPath, command, { env: { REDRESS_READER: "off" } });
    return JSON.parse(stdout).orders;
  };
  return importBeside(node, name, run).finally(() => node.stop());
}

export const importing: Benchmark = async ({ folder, scale }) => {
  const file = join(folder, "orders.csv");
  writeShopifyExport(file, Math.ceil((LINES * scale) / LINES_IN_ORDER), LINES_IN_ORDER, false);
  const onSqlite = await measureOn("SQLite", `sqlite:${join(folder, "redress.db")}`, file);
  if (!postgresPrograms()) return [...onSqlite, { measure: "PostgreSQL", result: "skipped: it is not installed" }];
  const server = await startPostgres({ durable: true });
  return [...onSqlite, ...(await measureOn("PostgreSQL", server.url, file).finally(() => server.stop()))];
};
