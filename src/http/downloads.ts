import { Readable } from "node:stream";
import { setImmediate as breathe } from "node:timers/promises";
import { stringify } from "csv-stringify/sync";

const PAGE = 200;

/** Every row of a paged list. Other requests get their turn between pages. */
export async function* everyPage<Row, Cursor>(
  read: (cursor: Cursor | undefined, limit: number) => Promise<Row[]>,
  cursorOf: (row: Row) => Cursor,
): AsyncGenerator<Row[]> {
  let last: Row | undefined;
  do {
    const rows: Row[] = await read(last && cursorOf(last), PAGE);
    yield rows;
    last = rows[PAGE - 1];
    await breathe();
  } while (last);
}

export function download(name: string, type: string, pieces: AsyncIterable<string>): Response {
  const headers = { "Content-Type": `${type}; charset=utf-8`, "Content-Disposition": `attachment; filename="${name}"` };
  return new Response(Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream, { headers });
}

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvDownload<Row extends object>(
  name: string,
  columns: readonly (keyof Row & string)[],
  pages: AsyncIterable<Row[]>,
): Response {
  async function* lines(): AsyncGenerator<string> {
    yield stringify([[...columns]], { bom: true });
    const cellOf = (value: unknown): string => String(value ?? "").trim();
    for await (const rows of pages)
      yield stringify(
        rows.map((row) => columns.map((column) => cellOf(row[column]))),
        { escape_formulas: true, quoted_match: /[;\t\r]/ },
      );
  }
  return download(name, "text/csv", lines());
}
