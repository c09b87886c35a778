import { choresFor, runInBackground } from "../../background.ts";
import type { Handler } from "../definition.ts";
import { createLog } from "../log.ts";
import { stopSignal } from "../stop-signal.ts";

export const worker: Handler = async (call) => {
  const engine = await call.engine({ log: createLog("info") });
  if (call.flag("once")) {
    for (const chore of await choresFor(engine, process.env)) await chore.run();
    return;
  }
  const signal = stopSignal();
  engine.log.info({ store: engine.store.place }, "Worker started");
  await runInBackground(engine, process.env, signal);
};
