import { randomUUID } from "node:crypto";
import { messageOf } from "../../base/errors.ts";
import type { Engine } from "../../engine/engine.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { readMeta, writeMeta } from "../../store/meta.ts";
import type { Db } from "../../store/store.ts";

const LONGEST_LEASE_MS = 30_000;

/** `untilMs` is by the wall clock: under a fixed one, a dead node's lease would never run out. */
interface Lease {
  holder: string;
  untilMs: number;
}

async function isFreeFor(db: Db, key: string, holder: string): Promise<boolean> {
  const stored = await readMeta(db, key);
  const lease: Lease | undefined = stored ? JSON.parse(stored) : undefined;
  return !lease || lease.holder === holder || lease.untilMs <= Date.now();
}

/**
 * Runs `work` unless another node is at it, and says whether it ran. This only saves calls: a node that stalls past
 * its lease goes on working beside the next one.
 */
export async function takingTurns(engine: Engine, name: string, work: () => Promise<unknown>): Promise<boolean> {
  const { store, log } = engine;
  const [key, holder] = [`turn:${name}`, randomUUID()];
  const leaseMs = Math.min(engine.leaseMs, LONGEST_LEASE_MS);
  const holdFor = (ms: number): Promise<boolean> =>
    store.write(
      async (tx) => {
        if (!(await isFreeFor(tx, key, holder))) return false;
        await writeMeta(tx, key, ms > 0 ? JSON.stringify({ holder, untilMs: Date.now() + ms }) : "");
        return true;
      },
      [LOCKS.meta(key)],
    );
  const warn = (error: unknown): void => log.warn({ name, cause: messageOf(error) }, "A lease could not be written");

  if (!(await isFreeFor(store.db, key, holder)) || !(await holdFor(leaseMs))) return false;
  let renewal: Promise<unknown> = Promise.resolve();
  const timer = setInterval(() => {
    renewal = renewal.then(() => holdFor(leaseMs)).catch(warn);
  }, leaseMs / 3).unref();
  try {
    await work();
    return true;
  } finally {
    clearInterval(timer);
    await renewal.then(() => holdFor(0)).catch(warn);
  }
}
