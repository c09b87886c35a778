import { readFileSync } from "node:fs";

/** The same folder from `src/` and from `dist/`. */
export const ASSETS = new URL("../../../../assets/intents/", import.meta.url);

/** The lines of an asset, without blanks and comments. */
export function readLines(name: string): string[] {
  const lines = readFileSync(new URL(name, ASSETS), "utf8").split("\n");
  return lines.map((line) => line.trim()).filter((line) => line && !line.startsWith("//"));
}

/** An asset of `name: a, b, c` lines. A name may be repeated to continue its list. */
export function readLists(name: string, separator: string): Map<string, string[]> {
  const lists = new Map<string, string[]>();
  for (const line of readLines(name)) {
    const colon = line.indexOf(":");
    const key = line.slice(0, colon);
    const entries = line.slice(colon + 1).split(separator);
    lists.set(key, [...(lists.get(key) ?? []), ...entries.map((entry) => entry.trim())]);
  }
  return lists;
}
