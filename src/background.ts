import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "./base/errors.ts";
import { runDueWork } from "./cases/due-work.ts";
import type { Log } from "./cases/engine.ts";
import type { Chore } from "./connectors/connector.ts";
import type { System } from "./system.ts";

export function choresOf({ engine, connectors }: System): Chore[] {
  const dueWork: Chore = { name: "due work", everyMs: 1000, run: () => runDueWork(engine) };
  return [dueWork, ...connectors.flatMap((connector) => connector.chores?.(engine) ?? [])];
}

async function repeat({ name, everyMs, run }: Chore, log: Log, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await run().catch((error: unknown) =>
      log.error({ chore: name, cause: messageOf(error) }, "A chore failed, and will run again"),
    );
    await sleep(everyMs, undefined, { signal }).catch(() => {});
  }
}

/** Repeats every chore until `signal` aborts, and then waits for those that are under way. */
export async function runInBackground(system: System, signal: AbortSignal): Promise<void> {
  await Promise.all(choresOf(system).map((chore) => repeat(chore, system.engine.log, signal)));
}
