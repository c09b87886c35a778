import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createKey } from "../../src/access/keys.ts";
import type { Case } from "../../src/cases/queries/case-view.ts";
import type { Engine } from "../../src/engine/engine.ts";
import { elapsedMs } from "./figures.ts";
import { checkPaid, requestFor } from "./workload.ts";

export const PROGRAM = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export const CAPACITY_CASES = 160;
const CALLERS = 8;

export interface Node {
  pid: number;
  send(path: string, body?: object): Promise<Response>;
  /** The body of a reply that must be a success. */
  call<T>(path: string, body?: object): Promise<T>;
  stop(): Promise<void>;
}

export async function reviewerKey(engine: Engine): Promise<string> {
  return (await createKey(engine, { role: "reviewer" }, "bench")).key;
}

/** `redress serve` as a process of its own, on a loopback port. `reader` is its `REDRESS_READER`. */
export async function startNode(
  database: string,
  key: string,
  reader = "off",
  settings: Record<string, string> = {},
): Promise<Node> {
  const env = { PATH: process.env.PATH, REDRESS_RATE_LIMIT: "100000000", REDRESS_READER: reader, ...settings };
  const child = spawn(process.execPath, [PROGRAM, "serve", "--port", "0", "--json", "--database", database], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const [line] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    ended.then(() => Promise.reject(new Error("The server did not start"))),
  ]);
  const { url } = JSON.parse(line);
  const send: Node["send"] = (path, body) =>
    fetch(url + path, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${key}` },
      body: JSON.stringify(body),
    });
  return {
    pid: child.pid ?? 0,
    send,
    async call<T>(path: string, body?: object) {
      const response = await send(path, body);
      if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
      return (await response.json()) as T;
    },
    async stop() {
      child.kill();
      await ended;
    },
  };
}

/** The cases a second that it takes from callers who each wait for their reply. */
export async function capacityOf(node: Node, next: () => number): Promise<number> {
  async function call(): Promise<void> {
    for (let sent = 0; sent < CAPACITY_CASES / CALLERS; sent += 1) await node.call("/v1/cases", requestFor(next()));
  }
  return (CAPACITY_CASES * 1000) / (await elapsedMs(() => Promise.all(Array.from({ length: CALLERS }, call))));
}

export async function playOverHttp(node: Node, number: number): Promise<void> {
  const opened = await node.call<Case>("/v1/cases", requestFor(number));
  const waits = opened.status === "awaiting_review";
  let closed = waits
    ? await node.call<Case>(`/v1/cases/${opened.id}/review`, { verdict: "approve", version: 1 })
    : opened;
  while (closed.status === "executing") closed = await node.call<Case>(`/v1/cases/${opened.id}`);
  checkPaid(closed, number);
}

/** Plays `count` cases with several callers at once, spread over the nodes, and gives the cases a second. */
export async function playTogether(
  nodes: readonly Node[],
  count: number,
  next: () => number,
  callers = 8,
): Promise<number> {
  const started = performance.now();
  let left = count;
  const clients = nodes.flatMap((node) => Array.from({ length: callers / nodes.length }, () => node));
  await Promise.all(
    clients.map(async (node) => {
      while (left-- > 0) await playOverHttp(node, next());
    }),
  );
  return (count * 1000) / (performance.now() - started);
}
