import { LOCKS } from "../store/lock-names.ts";
import { readMeta, writeMeta } from "../store/meta.ts";
import type { Db } from "../store/store.ts";
import { lock } from "../store/transaction.ts";
import { audit, type Change } from "./audit.ts";

const KEY = "providers";

/** The providers that this store's actions go through, whether or not the current process has them configured. */
export async function knownProviders(db: Db): Promise<string[]> {
  return JSON.parse((await readMeta(db, KEY)) ?? "[]");
}

/**
 * The providers that the store expects and a process lacks. That process must not record actions as done in the books.
 */
export async function missingProviders(db: Db, present: readonly { name: string }[]): Promise<string[]> {
  return (await knownProviders(db)).filter((known) => !present.some(({ name }) => name === known));
}

export async function rememberProvider(change: Change, name: string): Promise<void> {
  const known = await knownProviders(change.tx);
  if (known.includes(name)) return;
  if (await lock(change.tx, [LOCKS.meta(KEY)])) return rememberProvider(change, name);
  await writeMeta(change.tx, KEY, JSON.stringify([...known, name]));
  await audit(change, { type: "provider.connected", facts: { provider: name } });
}

/** Returns false if the store did not know the provider. */
export async function forgetProvider(change: Change, name: string): Promise<boolean> {
  const known = await knownProviders(change.tx);
  if (!known.includes(name)) return false;
  await writeMeta(change.tx, KEY, JSON.stringify(known.filter((each) => each !== name)));
  await audit(change, { type: "provider.disconnected", facts: { provider: name } });
  return true;
}
