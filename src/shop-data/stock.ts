import { type Refusal, refuse } from "../base/refusal.ts";
import { findVariant } from "../decide/facts/catalogue.ts";
import { type Engine, makeChange } from "../engine/engine.ts";
import { audit } from "../ledger/audit.ts";
import { withStock } from "../ledger/effects.ts";
import { lockStock } from "../ledger/lock-stock.ts";
import { editRecord, productsWithVariants } from "../store/records.ts";

/** Sets the units on the shelf. Those that cases hold are taken off when a decision reads it. */
export function setStock(
  engine: Engine,
  variantId: string,
  stock: number,
  by: string,
): Promise<{ variantId: string; stock: number } | Refusal> {
  return makeChange(
    engine,
    by,
    async (change) => {
      await lockStock(change.tx, [variantId]);
      const found = findVariant(await productsWithVariants(change.tx, [variantId]), variantId);
      if (!found) return refuse("not_found", `There is no variant ${variantId.slice(0, 60)}.`);
      if (found.variant.stock === stock) return { variantId, stock };
      await editRecord(change.tx, { kind: "product", record: withStock(found.product, variantId, stock) });
      await audit(change, {
        type: "record.corrected",
        facts: { field: "stock", variantId, from: found.variant.stock ?? null, to: stock },
      });
      return { variantId, stock };
    },
    [],
  );
}
