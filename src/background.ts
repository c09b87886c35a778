import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "./base/errors.ts";
import { runDueWork } from "./cases/due-work.ts";
import type { Engine } from "./cases/engine.ts";
import type { Environment } from "./environment.ts";

/** Work that `serve` and `worker` repeat. Each must be safe to run in any number of processes at once. */
export interface Chore {
  name: string;
  everyMs: number;
  run(): Promise<unknown>;
}

export async function choresFor(engine: Engine, _environment: Environment): Promise<Chore[]> {
  return [{ name: "due work", everyMs: 1000, run: () => runDueWork(engine) }];
}

async function repeat({ log }: Engine, { name, everyMs, run }: Chore, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await run().catch((error: unknown) =>
      log.error({ chore: name, cause: messageOf(error) }, "A chore failed, and will run again"),
    );
    await sleep(everyMs, undefined, { signal }).catch(() => {});
  }
}

/** Repeats every chore until `signal` aborts, and then waits for those that are under way. */
export async function runInBackground(engine: Engine, environment: Environment, signal: AbortSignal): Promise<void> {
  await Promise.all((await choresFor(engine, environment)).map((chore) => repeat(engine, chore, signal)));
}
