import { LOCKS } from "./lock-names.ts";
import type { Store } from "./store.ts";

type VectorTables = { embeddings: { model: string; digest: string; vector: string } };

export type Vectors = Map<string, Float32Array>;

const ROWS_AT_ONCE = 200;

export function batchesOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

export async function loadVectors({ db }: Store, model: string, digests: readonly string[]): Promise<Vectors> {
  const vectors: Vectors = new Map();
  for (const batch of batchesOf(digests, ROWS_AT_ONCE)) {
    const rows = await db
      .withTables<VectorTables>()
      .selectFrom("embeddings")
      .select(["digest", "vector"])
      .where("model", "=", model)
      .where("digest", "in", batch)
      .execute();
    for (const { digest, vector } of rows)
      vectors.set(digest, new Float32Array(Uint8Array.from(Buffer.from(vector, "base64")).buffer));
  }
  return vectors;
}

export async function saveVectors(store: Store, model: string, vectors: Vectors): Promise<void> {
  const rows = [...vectors].map(([digest, { buffer, byteOffset, byteLength }]) => ({
    model,
    digest,
    vector: Buffer.from(buffer, byteOffset, byteLength).toString("base64"),
  }));
  await store.write(
    (tx) =>
      tx
        .withTables<VectorTables>()
        .insertInto("embeddings")
        .values(rows)
        .onConflict((conflict) =>
          conflict.columns(["model", "digest"]).doUpdateSet(({ ref }) => ({ vector: ref("excluded.vector") })),
        )
        .execute(),
    [LOCKS.embeddings],
  );
}
