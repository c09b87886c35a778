import { randomBytes } from "node:crypto";
import { InputError } from "../base/errors.ts";
import type { Environment } from "../connectors/connector.ts";
import { readMeta, writeMeta } from "../store/meta.ts";
import type { Store } from "../store/store.ts";

const SHORTEST_SECRET = 32;

export function randomToken(): string {
  return randomBytes(32).toString("base64url");
}

export function secretSetting(environment: Environment, name: string): string | undefined {
  const secret = environment[name]?.trim();
  if (secret && secret.length < SHORTEST_SECRET)
    throw new InputError(`${name} must have at least ${SHORTEST_SECRET} characters`);
  return secret || undefined;
}

/** Signs cookies and customers' tokens. Unless one is set, it is made once and kept in the store, for every node. */
export async function signingSecret(store: Store, environment: Environment): Promise<string> {
  const known = secretSetting(environment, "REDRESS_SECRET") ?? (await readMeta(store.db, "secret"));
  return (
    known ??
    store.write(async (tx) => {
      const secret = (await readMeta(tx, "secret")) ?? randomToken();
      await writeMeta(tx, "secret", secret);
      return secret;
    })
  );
}
