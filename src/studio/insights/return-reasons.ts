import { type CaseRecord, intentOf } from "../../cases/record.ts";
import type { Insights } from "./report.ts";
import type { Scale } from "./volume.ts";

const MOST_PRODUCTS = 25;

type Row = Insights["returnReasons"][number];

/** Why each product is sent back. Its sizes and colours count together. */
export class ReturnReasons {
  private readonly rows = new Map<string, Row>();

  add({ state }: CaseRecord): void {
    const intent = intentOf(state);
    const reason = state.understand?.understanding.reason ?? "unstated";
    // A lost parcel is handled as a return, and says nothing about what was in it.
    if ((intent !== "return" && intent !== "exchange") || reason === "not_received") return;
    const { order, products = [] } = state.lookup?.facts ?? {};
    for (const { lineId, quantity } of state.eligibility?.items ?? []) {
      const line = order?.lines?.find(({ id }) => id === lineId);
      const listed = products.find(({ variants }) => variants.some(({ id }) => id === line?.variantId));
      const product = listed?.name ?? line?.name;
      if (!product || quantity === 0) continue;
      const row = this.rows.get(product) ?? { product, units: 0, reasons: {} };
      row.units += quantity;
      row.reasons[reason] = (row.reasons[reason] ?? 0) + quantity;
      this.rows.set(product, row);
    }
  }

  figures(scale: Scale): Row[] {
    return [...this.rows.values()]
      .sort((a, b) => b.units - a.units || a.product.localeCompare(b.product, "en"))
      .slice(0, MOST_PRODUCTS)
      .map(({ product, units, reasons }) => ({
        product,
        units: scale(units),
        reasons: Object.fromEntries(Object.entries(reasons).map(([reason, count]) => [reason, scale(count)])),
      }));
  }
}
