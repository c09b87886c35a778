import { parse } from "csv-parse/sync";
import { InputError } from "../../base/errors.ts";
import { listOf } from "../../base/words.ts";
import { MOST_TITLE_ROWS } from "../limits.ts";
import { quoted, tidy } from "../spelling/text.ts";
import { type Column, type Field, isShopify, type Mapping, matchColumns } from "./columns.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_HEADERS_SHOWN = 30;

export interface Header {
  line: number;
  delimiter: string;
  names: string[];
  columns: Column[];
  /** Each field's place among `columns`. */
  slots: Partial<Record<Field, number>>;
  shopify: boolean;
}

/** Takes as the header the line near the top, and the delimiter, that give the most known columns. */
export function findHeader(start: string, mapping: Mapping): Header {
  const candidates = start.split("\n", MOST_TITLE_ROWS + 1).flatMap((text, index) =>
    DELIMITERS.map((delimiter) => {
      const names = cellsOf(text, delimiter);
      return { line: index + 1, delimiter, names, columns: matchColumns(names, mapping) };
    }),
  );
  const known = candidates.reduce((best, next) => (next.columns.length > best.columns.length ? next : best));
  const widest = candidates.reduce((best, next) => (next.names.length > best.names.length ? next : best));
  const found = known.columns.length > 0 ? known : widest;
  const slots = Object.fromEntries(found.columns.map(({ field }, slot) => [field, slot]));
  const header = { ...found, slots, shopify: isShopify(found.names) };
  checkHeader(header, mapping);
  return header;
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parse(line, { delimiter, relax_quotes: true, ltrim: delimiter !== "\t" })[0]?.map(tidy) ?? [];
  } catch {
    // A line that is not CSV by itself is not the header.
    return [];
  }
}

export function showHeaders(names: readonly string[]): string {
  const shown = names.filter(Boolean).map(quoted);
  const hidden = shown.length - MOST_HEADERS_SHOWN;
  return listOf(hidden > 0 ? [...shown.slice(0, MOST_HEADERS_SHOWN), `${hidden} more`] : shown);
}

function checkHeader({ line, names, columns, slots }: Header, mapping: Mapping): void {
  const refuse = (cause: string): never => {
    throw new InputError(`line ${line}: ${cause}. The headers are ${showHeaders(names)}`);
  };
  for (const [field, name] of mapping) {
    if (name.trim() && slots[field] === undefined) refuse(`no column is called ${quoted(name)} (--column ${field})`);
  }
  for (const { header } of columns) {
    if (names.indexOf(header) !== names.lastIndexOf(header)) refuse(`two columns are called ${quoted(header)}`);
  }
  const lacking = [
    ...(slots.id === undefined ? ["the order's number (--column id=HEADER)"] : []),
    ...((slots.total ?? slots.unitPrice ?? slots.lineTotal) === undefined
      ? ["an amount (--column total=HEADER or --column unitPrice=HEADER)"]
      : []),
  ];
  if (lacking.length > 0) refuse(`found no column for ${lacking.join(", nor for ")}`);
}
