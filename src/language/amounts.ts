import { digitsOf, isCurrency } from "../money/currency.ts";
import { matchesOf } from "./matches.ts";
import { currencyAfter, currencyBefore } from "./message/currency-marks.ts";
import { findSpelledNumbers } from "./message/spelled-numbers.ts";

export interface FoundAmount {
  /** A decimal in major units with the currency's digits. A negative amount keeps its sign and is `ambiguous`. */
  amount: string;
  /** `null` when the words fit several currencies ("30 bucks" is dollars, "30 kroner" could be any of three). */
  currency: string | null;
  start: number;
  end: number;
  /** The figure cannot be taken as it stands: "$1.200", "$20-30", "-$20". */
  ambiguous: boolean;
}

export interface Figure {
  amount: string;
  ambiguous: boolean;
}

const NUMERAL =
  /(?<![\d.,])(?:\d{1,3}(?:[ \u00a0\u202f'’]\d{3}(?!\d)){1,4}(?:[.,]\d{1,3})?|\d+(?:[.,]\d+)*|\.\d\d?)(?:k\b)?/gi;
const GROUPED = /^[1-9]\d{0,2}(?:([.,])\d{2,3}(?=\1))*[.,]\d{3}$/;
const POINT_CURRENCIES = /^(?:USD|CAD|AUD|NZD|SGD|HKD|GBP|INR|MXN|PHP|CNY|JPY|CHF)$/;
const CENTS = /^,? (?:and )?(\d{1,2}) ?(?:cents?|pence|p)\b/i;

/** Finds the figures that carry a currency's symbol, code or name. A bare number is left to `readFigure`. */
export function findAmounts(text: string, shopCurrency?: string): FoundAmount[] {
  const numbers = [...findNumerals(text), ...findSpelledNumbers(text)].sort((a, b) => a.start - b.start);
  const found: FoundAmount[] = [];
  for (const number of numbers) {
    const taken = found.at(-1)?.end ?? 0;
    if (number.start < taken) continue;
    const amount = amountAt(text, number, taken, shopCurrency);
    if (amount) found.push(amount);
  }
  return found;
}

/** Reads "1,200", "1.249,90" or "45" as a decimal with the currency's digits, or two digits if none is known. */
export function readFigure(written: string, currency?: string | null): Figure {
  const digits = currency && isCurrency(currency) ? digitsOf(currency) : 2;
  const figure = written.replace(/[\s'’]|k$/gi, "");
  const cut = Math.max(figure.lastIndexOf("."), figure.lastIndexOf(","));
  const marks = figure.replace(/\d/g, "");
  const onePoint = marks === ".";
  const allGrouping = new Set(marks).size === 1 && GROUPED.test(figure) && !(onePoint && digits === 3);
  const hasFraction = cut >= 0 && !allGrouping;
  const head = hasFraction ? figure.slice(0, cut) : figure;
  let whole = head.replace(/\D/g, "");
  let fraction = hasFraction ? figure.slice(cut + 1) : "";
  if (/k$/i.test(written)) [whole, fraction] = [whole + fraction.slice(0, 3).padEnd(3, "0"), fraction.slice(3)];

  const malformed = /\D/.test(head) && (!GROUPED.test(head) || (hasFraction && head.includes(figure.charAt(cut))));
  const tooFine = /[1-9]/.test(fraction.slice(digits));
  const eitherWay = allGrouping && marks.length === 1 && (onePoint ? usesPoint(currency) && digits > 0 : digits === 3);
  const decimals = tooFine ? fraction : fraction.slice(0, digits).padEnd(digits, "0");
  const units = whole.replace(/^0+/, "") || "0";
  return {
    amount: decimals ? `${units}.${decimals}` : units,
    ambiguous: malformed || tooFine || eitherWay || units.length > 12,
  };
}

interface WrittenNumber {
  figure: string;
  start: number;
  end: number;
  centsEnd?: number;
}

function findNumerals(text: string): WrittenNumber[] {
  return matchesOf(text, NUMERAL).flatMap(({ 0: figure, index: start }) => {
    // After a symbol that leads, a space ends the figure: "$20 100 times" is not twenty thousand.
    const spaced = figure.includes(" ") && /[$£#\w]/.test(text.charAt(start - 1));
    const kept = spaced ? figure.slice(0, figure.indexOf(" ")) : figure;
    return [{ figure: kept, start, end: start + kept.length }];
  });
}

function amountAt(text: string, number: WrittenNumber, taken: number, shop?: string): FoundAmount | null {
  const lead = text.slice(Math.max(taken, number.start - 16), number.start);
  const before = currencyBefore(lead, shop);
  if (!before && /[\p{L}_#]$|[\p{L}]-$/u.test(lead)) return null;
  const after = currencyAfter(text.slice(number.end, number.end + 28), shop);
  const mark = after && (!before || (after.exact && !before.exact)) ? after : before;
  if (!mark || (!after && /^[\p{L}_%]/u.test(text.slice(number.end, number.end + 1)))) return null;

  const start = number.start - (before?.length ?? 0);
  let end = number.centsEnd ?? number.end + (after?.length ?? 0);
  let figure = number.figure;
  const cents = /^\d+$/.test(figure) ? CENTS.exec(text.slice(end, end + 20)) : null;
  if (mark.minor) {
    if (!/^\d{1,2}$/.test(figure)) return null;
    figure = `0.${figure.padStart(2, "0")}`;
  } else if (cents?.[1]) {
    figure = `${figure}.${cents[1].padStart(2, "0")}`;
    end += cents[0].length;
  }

  const { amount, ambiguous } = readFigure(figure, mark.currency ?? shop);
  const preceding = text.slice(Math.max(0, start - 12), start);
  const negative = /(?:[\s(:=]|^)[-−]$|\b(?:minus|negative) $/i.test(preceding) || /[-−]$/.test(before ? lead : "");
  const range =
    /^[-–][$€£]?\d/.test(text.slice(end, end + 3)) ||
    (before ? /[$€£][\d.,]+[-–]$/ : /(?:^|\s)\d{1,3}(?:[-–]| or )$/).test(preceding);
  return {
    amount: negative ? `-${amount}` : amount,
    currency: mark.currency,
    start,
    end,
    ambiguous: ambiguous || negative || range,
  };
}

function usesPoint(currency?: string | null): boolean {
  return !currency || POINT_CURRENCIES.test(currency);
}
