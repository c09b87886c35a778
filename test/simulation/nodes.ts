import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { startRedress } from "../support/cli.ts";
import type { Dice } from "./dice.ts";

const MOST_EXITS = 10;

/** A `redress serve` process, started again whenever it ends, as a supervisor would. */
export class Node {
  /** Set while it listens. */
  url: string | undefined;
  /** The last words of each process that ended without being killed. */
  readonly exits: string[] = [];
  private child: ChildProcess | undefined;
  private stopped = false;

  constructor(private readonly environment: Record<string, string>) {
    this.start();
  }

  get hasGivenUp() {
    return this.exits.length >= MOST_EXITS;
  }

  kill() {
    this.url = undefined;
    this.child?.kill("SIGKILL");
  }

  async stop() {
    this.stopped = true;
    const ended = this.child && once(this.child, "close");
    this.kill();
    await ended;
  }

  private start() {
    const child = startRedress(["serve", "--port", "0", "--json"], this.environment);
    let log = "";
    child.stderr.on("data", (chunk) => {
      log = `${log}${chunk}`.slice(-500);
    });
    child.stdout.on("data", (chunk) => {
      this.url ??= /"url":"([^"]+)"/.exec(String(chunk))?.[1];
    });
    child.on("close", (_status, signal) => {
      this.url = undefined;
      this.child = undefined;
      if (signal !== "SIGKILL") this.exits.push(log.trim());
      if (!this.stopped && !this.hasGivenUp) this.start();
    });
    this.child = child;
  }
}

export async function listeningNode(nodes: Node[], dice: Dice) {
  for (;;) {
    const broken = nodes.find((node) => node.hasGivenUp);
    if (broken) throw new Error(`A node keeps ending: ${broken.exits.at(-1)}`);
    const listening = nodes.filter(({ url }) => url);
    if (listening.length > 0) return dice.oneOf(listening);
    await sleep(50);
  }
}

const MOST_TRIES = 200;

/** Posts to any node, and again to any other until one answers with something other than a 5xx. */
export async function post(nodes: Node[], dice: Dice, path: string, request: Pick<RequestInit, "body" | "headers">) {
  for (let tries = 0; tries < MOST_TRIES; tries += 1) {
    const { url } = await listeningNode(nodes, dice);
    const answer = await fetch(`${url}${path}`, { ...request, method: "POST" })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => undefined);
    if (answer?.status === 409 || (answer && answer.status < 300)) return answer;
    if (answer && answer.status < 500) throw new Error(`${path} answered ${answer.status}: ${answer.text}`);
    await sleep(200);
  }
  throw new Error(`No node answered ${path} in ${MOST_TRIES} tries`);
}
