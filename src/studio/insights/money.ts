import { sumOf } from "../../base/lists.ts";
import type { CaseRecord } from "../../cases/record.ts";
import { dataOf } from "../../ledger/actions.ts";
import { formatAmount, type Minor } from "../../money/amount.ts";
import type { Db } from "../../store/store.ts";
import type { Insights } from "./report.ts";
import type { Scale } from "./volume.ts";

type Sums = Record<"refund" | "store_credit" | "charge" | "exchange", Minor>;

/** What the cases' actions have moved, by currency. */
export class MoneyMoved {
  private readonly sums = new Map<string, Sums>();

  async add(db: Db, records: readonly CaseRecord[]): Promise<void> {
    const currencies = new Map(records.map(({ id, state }) => [id, state.lookup?.facts.order?.currency]));
    const actions = await db
      .selectFrom("actions")
      .selectAll()
      .where("case_id", "in", [...currencies.keys()])
      .where("status", "=", "succeeded")
      .where("type", "in", ["refund", "store_credit", "charge", "exchange"])
      .execute();
    for (const action of actions) {
      const currency = action.currency ?? currencies.get(action.case_id);
      if (!currency) continue;
      const sums = this.sums.get(currency) ?? { refund: 0, store_credit: 0, charge: 0, exchange: 0 };
      sums[action.type as keyof Sums] +=
        action.amount ?? sumOf(dataOf(action).items ?? [], ({ value, share }) => value - Math.max(0, share));
      this.sums.set(currency, sums);
    }
  }

  figures(scale: Scale): Insights["money"] {
    return [...this.sums]
      .sort(([a], [b]) => a.localeCompare(b, "en"))
      .map(([currency, sums]) => {
        const show = (type: keyof Sums): string => formatAmount(scale(sums[type]), currency);
        return {
          currency,
          refunded: show("refund"),
          storeCredit: show("store_credit"),
          charged: show("charge"),
          keptByExchanges: show("exchange"),
        };
      });
  }
}
