import { LOCKS } from "../store/lock-names.ts";
import type { Tx } from "../store/store.ts";
import { isShared, lock } from "../store/transaction.ts";

/** A variant's stock is part of its product's record. Gives what `lock` gives. */
export async function lockStock(tx: Tx, variants: readonly (string | undefined)[]): Promise<boolean> {
  const ids = variants.flatMap((id) => id ?? []);
  if (ids.length === 0 || !isShared(tx)) return false;
  const owners = await tx.selectFrom("variants").select("product_id").where("id", "in", ids).execute();
  return lock(
    tx,
    owners.map(({ product_id }) => LOCKS.product(product_id)),
  );
}
