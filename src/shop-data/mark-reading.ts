import { addMs } from "../base/time.ts";
import { type Engine, now } from "../engine/engine.ts";
import { LOCKS } from "../store/lock-names.ts";
import { markImportReading } from "../store/unfinished-imports.ts";

const MARK_LASTS_MS = 60_000;
const RENEW_EVERY_MS = 15_000;

/** Tells every node that an import is under way, before it has stored anything. The mark of one that is killed runs out. */
export async function markedAsReading<T>(engine: Engine, work: () => Promise<T>): Promise<T> {
  const id = engine.newId("IMP", 16);
  const mark = (isOver = false): Promise<void> =>
    engine.store.write(
      (tx) => markImportReading(tx, id, now(engine), isOver ? undefined : addMs(now(engine), MARK_LASTS_MS)),
      [LOCKS.importsReading],
    );
  await mark();
  let renewal = Promise.resolve();
  const timer = setInterval(() => {
    renewal = renewal.then(() => mark()).catch(() => {});
  }, RENEW_EVERY_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await renewal.then(() => mark(true)).catch(() => {});
  }
}
