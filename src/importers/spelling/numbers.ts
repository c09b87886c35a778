import { InputError } from "../../base/errors.ts";
import { type Minor, parseAmount } from "../../money/amount.ts";
import { digitsOf } from "../../money/currency.ts";
import { MOST_UNITS } from "../../shop/fields.ts";
import { quoted } from "./text.ts";

export type DecimalMark = "." | ",";

const PLAIN = /^\d+(\.\d\d?)?$/;
const EXPONENT = /^-?\d(\.\d{1,14})?e[+-]?\d\d?$/i;
const AFFIXED = /^([^\d.,]*)([\d.,](?:[\d.,' ]*\d)?)(\D*)$/;
/** One mark with three digits after it: a thousand and more, or a little over one. */
const TWO_READINGS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const SHAPES: Record<DecimalMark, RegExp> = {
  ".": /^(\d*|[1-9]\d{0,2}(?:[,' ]\d{2,3})*[,' ]\d{3})(?:\.(\d+))?$/,
  ",": /^(\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(\d+))?$/,
};

function partsOf(text: string): { digits: string; affix: string } {
  const [, before = "", digits = "", after = ""] = AFFIXED.exec(text.normalize("NFKC").replaceAll("’", "'")) ?? [];
  return { digits, affix: before + after };
}

/** The decimal mark that a number proves its file to use, if it proves one. */
export function evidentMark(text: string): DecimalMark | undefined {
  if (PLAIN.test(text)) return text.includes(".") ? "." : undefined;
  const { digits } = partsOf(text);
  const point = SHAPES["."].test(digits);
  if (point === SHAPES[","].test(digits)) return undefined;
  return point ? "." : ",";
}

/** Takes a number as a spreadsheet shows it apart into its sign, a plain decimal and its unit. */
function readNumber(text: string, mark: DecimalMark | undefined): { sign: 1 | -1; decimal: string; unit: string } {
  if (PLAIN.test(text)) return { sign: 1, decimal: text, unit: "" };
  // Up to fifteen significant digits pass through a double unchanged.
  if (EXPONENT.test(text)) return { sign: Number(text) < 0 ? -1 : 1, decimal: `${Math.abs(Number(text))}`, unit: "" };
  const { digits, affix } = partsOf(text);
  if (TWO_READINGS.test(digits) && !mark) {
    const thousands = digits.replace(/[.,]/, "");
    throw new InputError(
      `${quoted(text)} could be ${thousands} or ${digits.replace(",", ".")}; ` +
        `write numbers without a thousands separator, as ${thousands}.00`,
    );
  }
  const [, whole = "", fraction] = SHAPES[evidentMark(text) ?? mark ?? "."].exec(digits) ?? [];
  if (!whole && !fraction) throw new InputError(`${quoted(text)} is not a number`);
  return {
    sign: /[-−–]|\(.*\)/.test(affix) ? -1 : 1,
    decimal: (whole.replace(/\D/g, "") || "0") + (fraction ? `.${fraction}` : ""),
    unit: affix.replace(/[-−–+()' ]/g, ""),
  };
}

const symbols = new Map<string, (string | undefined)[]>();

function symbolsOf(currency: string): (string | undefined)[] {
  const known =
    symbols.get(currency) ??
    (["symbol", "narrowSymbol"] as const).map(
      (currencyDisplay) =>
        new Intl.NumberFormat("en-001", { style: "currency", currency, currencyDisplay })
          .formatToParts(0)
          .find((part) => part.type === "currency")?.value,
    );
  symbols.set(currency, known);
  return known;
}

/** Reads an amount that may be negative. `mark` is the decimal mark of the file's other numbers. */
export function readAmount(text: string, currency: string, mark: DecimalMark | undefined): Minor {
  const digits = digitsOf(currency);
  // Yen have no decimals, so `1,200` is thousands; dinars have three, so `1.200` is not.
  const customary = (digits === 0 && text.includes(",")) || (digits === 3 && text.includes(".")) ? "." : undefined;
  const { sign, decimal, unit } = readNumber(text, mark ?? customary);
  if (unit && unit.toUpperCase() !== currency && !symbolsOf(currency).includes(unit)) {
    throw new InputError(`${quoted(text)} is not an amount in ${currency}; correct it, or the order's currency`);
  }
  const amount = parseAmount(decimal, currency);
  return amount === 0 ? 0 : sign * amount;
}

/** Reads a whole number of units that may be negative. */
export function readQuantity(text: string, mark: DecimalMark | undefined): number {
  const { sign, decimal, unit } = readNumber(text, mark);
  if (unit || !/^\d+(\.0+)?$/.test(decimal)) throw new InputError(`${quoted(text)} is not a whole number of units`);
  if (Number(decimal) > MOST_UNITS) throw new InputError(`${quoted(text)} is over the limit of ${MOST_UNITS} units`);
  return sign * Number(decimal);
}
