import { StoreError } from "../base/errors.ts";
import type { Db, Tx } from "./store.ts";

/** What only a transaction that runs beside others has. */
export interface Sharing {
  lock(names: readonly string[]): Promise<boolean>;
  callAtCommit(name: string, values: readonly (string | number | null)[]): void;
}

interface OpenTransaction {
  sharing?: Sharing;
  lastSteps: (() => Promise<void>)[];
}

/** Another transaction committed first, and took what this one had counted on. Working it out again will succeed. */
export class Overtaken extends StoreError {}

const MOST_TRIES = 5;

/** Tries again after `Overtaken`, which rolls everything back. `attempt` must not use what an earlier try has altered. */
export async function untilNotOvertaken<T>(attempt: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries += 1) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Overtaken) || tries === MOST_TRIES) throw error;
    }
  }
}

const open = new WeakMap<Db, OpenTransaction>();

/** For the stores: runs a write's work, on a `db` that no other write uses. The caller commits. */
export async function runTransaction<T>(db: Db, work: (tx: Tx) => Promise<T>, sharing?: Sharing): Promise<T> {
  const lastSteps: OpenTransaction["lastSteps"] = [];
  open.set(db, { sharing, lastSteps });
  const result = await work(db as Tx);
  for (const step of lastSteps) await step();
  return result;
}

function openOf(tx: Tx): OpenTransaction {
  const found = open.get(tx);
  if (!found) throw new Error("This is not the transaction that the store gave");
  return found;
}

/** Whether other transactions may be writing meanwhile. */
export function isShared(tx: Tx): boolean {
  return openOf(tx).sharing !== undefined;
}

/** Adds to what a write touches. True means that a name was new, so whatever was read of it must be read again. */
export async function lock(tx: Tx, names: readonly string[]): Promise<boolean> {
  return openOf(tx).sharing?.lock(names) ?? false;
}

export function beforeCommit(tx: Tx, step: () => Promise<void>): void {
  openOf(tx).lastSteps.push(step);
}

/**
 * In a shared transaction, sends a call to one of the database's functions in the same message as the commit. A lock
 * that it takes is never held while the database waits for this process, which may be far away or frozen.
 */
export function callAtCommit(tx: Tx, name: string, values: readonly (string | number | null)[]): void {
  openOf(tx).sharing?.callAtCommit(name, values);
}
