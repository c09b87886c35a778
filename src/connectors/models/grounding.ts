import { readFigure } from "../../language/amounts.ts";
import { findSpans } from "../../language/message/facts/find-spans.ts";
import type { ReadingOptions } from "../../language/reading.ts";
import { referenceKey } from "../../shop/references.ts";
import { ModelFailure } from "./failure.ts";

export interface WrittenSum {
  amount: string;
  currency: string | null;
  ambiguous: boolean;
}

const folded = (text: string): string => text.toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim();

const trimmed = (decimal: string): string => decimal.replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, "");

export const sameNumber = (a: string | number, b: string | number): boolean => trimmed(`${a}`) === trimmed(`${b}`);

/** The value itself is left out: it may be something that the model was talked into fetching. */
export function invented(what: string, where: string): ModelFailure {
  return new ModelFailure(`it gave ${what} that is not in ${where}`);
}

/** Whether the words stand in the text, and not as part of a longer word or id: "A-1" is not in "A-12". */
export function standsIn(text: string, words: string): boolean {
  const wanted = folded(words).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return wanted !== "" && new RegExp(`(?<!\\w|\\w[-@])${wanted}(?!\\w|[-@]\\w)`).test(folded(text));
}

export function isQuoteOf(text: string, words: string): boolean {
  return folded(words) !== "" && folded(text).includes(folded(words));
}

/** The id as the text spells it. The digits of an amount, a date or a phone number are not one. */
export function idIn(text: string, id: string, options: ReadingOptions): string | undefined {
  // Chinese and Japanese leave no space around an id.
  const ids = findSpans(text.replace(/[^\P{L}\p{Script=Latin}]/gu, " "), options).flatMap((span) =>
    span.kind === "order" || span.kind === "reference" || span.kind === "figure" ? [span.value] : [],
  );
  return ids.find((written) => referenceKey(written) === referenceKey(id));
}

/** The sum as the exact parsers read it, so that its currency and any doubt about it are not the model's to set. */
export function sumIn(text: string, amount: string, options: ReadingOptions): WrittenSum | undefined {
  const sums = findSpans(text, options).flatMap((span): WrittenSum[] => {
    if (span.kind === "amount") return [span.value];
    const isNumber = (span.kind === "figure" || span.kind === "reference") && /^[\d.,]+$/.test(span.value);
    const isShare = /^ ?%/.test(text.slice(span.end, span.end + 2));
    return isNumber && !isShare ? [{ ...readFigure(span.value, options.currency), currency: null }] : [];
  });
  return sums.find((sum) => sameNumber(sum.amount, amount));
}
