import { stripVTControlCharacters } from "node:util";

const PLAIN = /^[\x20-\x7e]*$/;

/** Text as it is kept: composed accents, ordinary spaces, and no control characters. */
export function tidy(text: string): string {
  if (PLAIN.test(text)) return text.trim();
  return stripVTControlCharacters(text)
    .normalize("NFC")
    .replace(/[\p{Cc}\p{Zs}\ufeff]+/gu, " ")
    .trim();
}

/** A header or a keyword without its case, spacing and punctuation: `Partially_Paid` as `partiallypaid`. */
export function keyOf(text: string): string {
  if (/^[a-z]*$/.test(text)) return text;
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}
