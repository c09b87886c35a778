import { hkdfSync } from "node:crypto";
import { CompactEncrypt, compactDecrypt } from "jose";
import { unique } from "../base/lists.ts";
import { LOCKS } from "../store/lock-names.ts";
import { readMeta, writeMeta } from "../store/meta.ts";
import type { Store } from "../store/store.ts";

interface Grant {
  refresh_token?: string | null;
}

/** An OAuth refresh token that was set, and those that its provider has since given in its place. */
export interface RefreshTokens {
  /** Another node may have rotated the token, so each one that is known gets a try until one is not `isSpent`. */
  redeem<T extends Grant>(request: (token: string) => Promise<T>, isSpent: (error: unknown) => boolean): Promise<T>;
  /** Stores the newest token, unless it is stored already. Call it outside a transaction. */
  save(): Promise<void>;
  /** Keeps rotated tokens in this store, until the function that it returns is called. */
  keepIn(store: Store): () => void;
}

export function openRefreshTokens(metaKey: string, clientId: string, given: string): RefreshTokens {
  // The key comes from the token that was set, which every node has and the database never holds in the clear. Setting
  // another token thereby makes the stored one unreadable, as it should.
  const key = new Uint8Array(hkdfSync("sha256", given, clientId, metaKey, 32));
  const stores: Store[] = [];
  let rotated: string | undefined;
  let saved: { store: Store; token: string } | undefined;

  async function stored(): Promise<string | undefined> {
    const store = stores.at(-1);
    const sealed = store && (await readMeta(store.db, metaKey));
    const opened = sealed ? await compactDecrypt(sealed, key).catch(() => undefined) : undefined;
    return opened && Buffer.from(opened.plaintext).toString();
  }

  return {
    async redeem(request, isSpent) {
      let refusal: unknown;
      for (const token of unique([await stored(), rotated, given].flatMap((known) => known ?? []))) {
        try {
          const grant = await request(token);
          rotated = grant.refresh_token || rotated;
          return grant;
        } catch (error) {
          if (!isSpent(error)) throw error;
          refusal = error;
        }
      }
      throw refusal;
    },
    async save() {
      const [store, token] = [stores.at(-1), rotated];
      if (!store || !token || (saved?.store === store && saved.token === token)) return;
      const header = { alg: "dir", enc: "A256GCM" };
      const sealed = await new CompactEncrypt(Buffer.from(token)).setProtectedHeader(header).encrypt(key);
      await store.write((tx) => writeMeta(tx, metaKey, sealed), [LOCKS.meta(metaKey)]);
      saved = { store, token };
    },
    keepIn(store) {
      stores.push(store);
      return () => void stores.splice(stores.indexOf(store), 1);
    },
  };
}
