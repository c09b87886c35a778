import { constants, getPriority, setPriority } from "node:os";
import { basename } from "node:path";
import { InputError } from "../../base/errors.ts";
import { countOf, listOf } from "../../base/words.ts";
import { type ImportOptions, readColumnPairs, readShopFile } from "../../importers/read-file.ts";
import type { ShopRecord } from "../../shop/records.ts";
import { importRecords } from "../../shop-data/import-records.ts";
import { currentPolicy } from "../../shop-data/policies.ts";
import type { Store } from "../../store/store.ts";
import type { Call } from "../call.ts";
import type { Handler } from "../definition.ts";
import { createProgressBar } from "../show/progress-bar.ts";

function readingOptions(call: Call): Pick<ImportOptions, "columns" | "dateOrder"> {
  const dateOrder = call.text("dateOrder")?.toLowerCase();
  if (dateOrder !== undefined && dateOrder !== "dmy" && dateOrder !== "mdy")
    throw new InputError(`--date-order must be dmy or mdy, not "${dateOrder}"`);
  return { dateOrder, columns: readColumnPairs(call.list("column")) };
}

/** Leaves the processor to a server on the same machine. On SQLite that would only make it wait longer for the lock. */
function giveWay({ dialect }: Store): void {
  const { PRIORITY_BELOW_NORMAL } = constants.priority;
  try {
    if (dialect === "postgres") setPriority(Math.max(getPriority(), PRIORITY_BELOW_NORMAL));
  } catch {
    // Some sandboxes forbid it, and the import is none the worse.
  }
}

export const importFiles: Handler = async (call) => {
  const given = readingOptions(call);
  const engine = await call.engine();
  giveWay(engine.store);
  const { currency, timeZone } = (await currentPolicy(engine)).policy.settings;
  const warnings: string[] = [];
  const bar = createProgressBar();
  async function* records(): AsyncGenerator<ShopRecord> {
    for (const path of call.args) {
      const onProgress = (read: number, total: number): void => bar.show(basename(path), read, total);
      yield* readShopFile(path, {
        currency,
        timeZone,
        ...given,
        onProgress,
        onWarning: (warning) => warnings.push(warning),
      });
    }
  }
  const source = call.args.map((path) => basename(path)).join(", ");
  const counts = await importRecords(engine, records(), { by: call.admin.name, source }).finally(bar.clear);
  for (const warning of warnings) call.out.note(`warning: ${warning}`);
  await call.out.result(counts, ({ customers, orders, products, subscriptions, changed }) => {
    const read = [
      countOf(customers, "customer"),
      countOf(orders, "order"),
      countOf(products, "product"),
      ...(subscriptions > 0 ? [countOf(subscriptions, "subscription")] : []),
    ];
    return `Read ${listOf(read)}; ${changed === 0 ? "nothing was" : `${changed} of them ${changed === 1 ? "was" : "were"}`} new or changed.`;
  });
};
