import { paged } from "../../base/paged.ts";
import { spaced } from "../../base/words.ts";
import { type LedgerRow, readLedger } from "../../ledger/books.ts";
import { knownProviders } from "../../ledger/known-providers.ts";
import type { Handler } from "../definition.ts";
import { NO_MONEY_MOVES, showStatus } from "../show/case.ts";
import { type Column, printRows } from "../show/table.ts";

const COLUMNS: Column<LedgerRow>[] = [
  { title: "Date", cell: ({ at }) => at.slice(0, 10) },
  { title: "Case", cell: ({ caseId }) => caseId },
  { title: "Order", cell: ({ orderId }) => orderId },
  { title: "Type", cell: ({ type }) => spaced(type) },
  { title: "Kind", cell: ({ kind }) => kind },
  { title: "Amount", cell: ({ amount, currency }) => `${amount} ${currency}`, figure: true },
  { title: "Status", cell: ({ status }) => showStatus(status) },
  { title: "Through", cell: ({ provider }) => provider && spaced(provider) },
];

export const ledger: Handler = async (call) => {
  const most = call.wholeNumber("limit");
  const { store, providers } = await call.engine();
  await printRows(
    call.out,
    paged((after, limit) => readLedger(store.db, { after, limit }), most),
    COLUMNS,
    "The ledger is empty.",
  );
  if (providers.length === 0 && !call.out.json && (await knownProviders(store.db)).length === 0)
    call.out.note(NO_MONEY_MOVES);
};
