import { stripVTControlCharacters } from "node:util";
import { colours, type Output, plainThroughout } from "../output.ts";

const ROWS_MEASURED = 500;

export interface Column<Row> {
  title: string;
  cell(row: Row): string | number | null;
  /** Figures line up on the right. */
  figure?: boolean;
}

const widthOf = (text: string): number => stripVTControlCharacters(text).length;

function lineOf<Row>(cells: readonly string[], columns: readonly Column<Row>[], widths: readonly number[]): string {
  const padded = cells.map((cell, index) => {
    const room = " ".repeat(Math.max(0, (widths[index] ?? 0) - widthOf(cell)));
    return columns[index]?.figure ? room + cell : cell + room;
  });
  return padded.join("  ").trimEnd();
}

/** Prints rows as JSON lines or as a table, without holding them all: the first few hundred set the widths. */
export async function printRows<Row>(
  out: Output,
  rows: AsyncIterable<Row> | Iterable<Row>,
  columns: readonly Column<Row>[],
  whenEmpty: string,
): Promise<void> {
  const waiting: string[][] = [columns.map(({ title }) => colours.dim(title))];
  let widths: number[] | undefined;
  const flush = async (): Promise<void> => {
    const fixed = widths ?? columns.map((_, index) => Math.max(...waiting.map((cells) => widthOf(cells[index] ?? ""))));
    widths = fixed;
    for (const cells of waiting.splice(0)) await out.write(lineOf(cells, columns, fixed));
  };
  for await (const row of rows) {
    if (out.json) await out.write(JSON.stringify(row));
    else {
      const safe = plainThroughout(row);
      if (waiting.push(columns.map(({ cell }) => String(cell(safe) ?? "").replaceAll("\n", " "))) >= ROWS_MEASURED)
        await flush();
    }
  }
  if (out.json) return;
  if (widths || waiting.length > 1) await flush();
  else out.note(whenEmpty);
}
