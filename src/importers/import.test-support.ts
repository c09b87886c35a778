import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Customer, Order, ShopRecord } from "../shop/records.ts";
import { type ImportOptions, readShopFile } from "./read-file.ts";

export interface Imported {
  records: ShopRecord[];
  orders: Order[];
  customers: Customer[];
  /** Without the file's path. */
  warnings: string[];
}

/** Writes `content` to a file of its own, and reads that as a shop in New York would. */
export async function importOf(content: string | Uint8Array, options: Partial<ImportOptions> = {}): Promise<Imported> {
  const folder = await mkdtemp(join(tmpdir(), "redress-"));
  const path = join(folder, "export");
  const imported: Imported = { records: [], orders: [], customers: [], warnings: [] };
  const onWarning = (warning: string): void => {
    imported.warnings.push(warning.slice(path.length + 2));
  };
  try {
    await writeFile(path, content);
    for await (const each of readShopFile(path, {
      currency: "USD",
      timeZone: "America/New_York",
      onWarning,
      ...options,
    })) {
      imported.records.push(each);
      if (each.kind === "order") imported.orders.push(each.record);
      if (each.kind === "customer") imported.customers.push(each.record);
    }
    return imported;
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** A CSV file with a column for every key that any row has. */
export function csvOf(rows: Record<string, string>[], delimiter = ","): string {
  const headers = [...new Set(rows.flatMap(Object.keys))];
  const quote = (cell: string): string =>
    /["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const lines = [headers, ...rows.map((row) => headers.map((header) => row[header] ?? ""))];
  return lines.map((cells) => `${cells.map(quote).join(delimiter)}\n`).join("");
}
