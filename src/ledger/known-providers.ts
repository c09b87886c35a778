import { readMeta, writeMeta } from "../store/meta.ts";
import type { Db } from "../store/store.ts";
import { audit, type Change } from "./audit.ts";

const KEY = "providers";

/** The providers that this store's actions go through, whatever the process at hand has set. */
export async function knownProviders(db: Db): Promise<string[]> {
  return JSON.parse((await readMeta(db, KEY)) ?? "[]");
}

/** Those that the store expects and a process lacks. Such a process must not record an action as done in the books. */
export async function missingProviders(db: Db, present: readonly { name: string }[]): Promise<string[]> {
  return (await knownProviders(db)).filter((known) => !present.some(({ name }) => name === known));
}

export async function rememberProvider(change: Change, name: string): Promise<void> {
  const known = await knownProviders(change.tx);
  if (known.includes(name)) return;
  await writeMeta(change.tx, KEY, JSON.stringify([...known, name]));
  await audit(change, { type: "provider.connected", facts: { provider: name } });
}

/** Gives false if the store did not know it. */
export async function forgetProvider(change: Change, name: string): Promise<boolean> {
  const known = await knownProviders(change.tx);
  if (!known.includes(name)) return false;
  await writeMeta(change.tx, KEY, JSON.stringify(known.filter((each) => each !== name)));
  await audit(change, { type: "provider.disconnected", facts: { provider: name } });
  return true;
}
