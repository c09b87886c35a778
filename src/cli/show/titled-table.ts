import { colours, type Output } from "../output.ts";
import { type Column, printRows } from "./table.ts";

/** One part of a report. With no rows it prints nothing. */
export async function printTitled<Row>(
  out: Output,
  title: string,
  rows: readonly Row[],
  columns: readonly Column<Row>[],
): Promise<void> {
  if (rows.length === 0) return;
  await out.write(`\n${colours.bold(title)}`);
  await printRows(out, rows, columns, "");
}
