import { isCurrency } from "../../money/currency.ts";

export interface CurrencyMark {
  currency: string | null;
  /** Characters taken, the space beside the figure included. */
  length: number;
  /** The mark fits one currency only, as "CAD" does and "$" does not. */
  exact: boolean;
  /** The figure counts cents or pence. */
  minor: boolean;
}

const DOLLARS = "USD CAD AUD NZD SGD HKD TWD JMD TTD BBD BSD BZD BMD FJD KYD NAD XCD BND GYD";
const PESOS = "MXN ARS CLP COP UYU DOP CUP";

/** Marks, the currencies they can mean, and what they mean in a shop that uses none of those. */
const MARKS: [marks: string, currencies: string, otherwise: string | null][] = [
  ["$", `${DOLLARS} ${PESOS}`, "USD"],
  ["dollar|dollars|dollers|dolars|buck|bucks", DOLLARS, "USD"],
  ["us$|us dollar|us dollars|american dollars", "USD", "USD"],
  ["c$|ca$|cdn$|canadian dollars", "CAD", "CAD"],
  ["a$|au$|australian dollars", "AUD", "AUD"],
  ["nz$", "NZD", "NZD"],
  ["s$", "SGD", "SGD"],
  ["hk$", "HKD", "HKD"],
  ["mx$", "MXN", "MXN"],
  ["r$|reais", "BRL", "BRL"],
  ["€|euro|euros", "EUR", "EUR"],
  ["£|pound|pounds|quid", "GBP EGP", "GBP"],
  ["¥|￥", "JPY CNY", "JPY"],
  ["yen|円", "JPY", "JPY"],
  ["yuan|rmb", "CNY", "CNY"],
  ["₹|rs|rs.|rupee|rupees", "INR PKR LKR NPR", "INR"],
  ["₩", "KRW", "KRW"],
  ["₱", "PHP", "PHP"],
  ["₦|naira", "NGN", "NGN"],
  ["₺", "TRY", "TRY"],
  ["₪|shekels", "ILS", "ILS"],
  ["zł|zloty", "PLN", "PLN"],
  ["rand", "ZAR", "ZAR"],
  ["franc|francs", "CHF XOF XAF", "CHF"],
  ["peso|pesos", `${PESOS} PHP`, null],
  ["kr|kroner|kronor", "SEK NOK DKK ISK", null],
  ["dinar|dinars", "KWD BHD JOD TND IQD RSD DZD", null],
  ["dirham|dirhams", "AED MAD", null],
  ["cent|cents", `${DOLLARS} EUR`, "USD"],
  ["pence", "GBP", "GBP"],
];

const MEANINGS = new Map(
  MARKS.flatMap(([marks, currencies, otherwise]) =>
    marks.split("|").map((mark) => [mark, { currencies: currencies.split(" "), otherwise }] as const),
  ),
);

/** Most ISO codes are also words or initials ("ALL", "TOP", "TRY"), so the rest count only in the shop that uses them. */
const FAMILIAR_CODES = new Set(
  `USD EUR GBP CAD AUD NZD JPY CNY INR CHF SEK NOK DKK PLN CZK HUF MXN BRL SGD HKD ZAR AED SAR KWD BHD OMR JOD TND KRW
   THB IDR MYR NGN KES ILS TWD VND PKR EGP QAR CLP ARS UAH ISK`.split(/\s+/),
);

const BEFORE = /(?:(?<![\p{L}\d])(?:[a-z]{3} ?[$€£]|[a-z]{1,2}\$|[a-z]{3}|rs\.?)|[$€£¥￥₹₩₱₦₺₪])(?: |[-−])?$/iu;
const AFTER = /^ ?(?:[$€£¥￥₹₩₱₦₺₪円](?! ?\d)|(?:(?:us|american|canadian|australian) )?\p{L}{2,8}(?![\p{L}\d_]))/iu;

export function currencyBefore(lead: string, shopCurrency?: string): CurrencyMark | null {
  const written = BEFORE.exec(lead)?.[0];
  if (!written) return null;
  const mark = written.replace(/[ −-]$/, "");
  const whole = /\p{L}[-−]$/u.test(written) || mark.toLowerCase() === "yen" ? null : meaningOf(mark, shopCurrency);
  if (whole) return { ...whole, length: written.length };
  if (!/.[$€£]$/.test(mark)) return null;
  const code = meaningOf(mark.slice(0, -1).trim(), shopCurrency);
  if (code) return { ...code, length: written.length };
  const symbol = meaningOf(mark.slice(-1), shopCurrency);
  return symbol && { ...symbol, length: written.length - mark.length + 1 };
}

export function currencyAfter(trail: string, shopCurrency?: string): CurrencyMark | null {
  const written = AFTER.exec(trail)?.[0];
  if (!written || /^ ?pounds? (?:of|bag|weight|dumbbell|box|tub|sack)/i.test(trail)) return null;
  const meaning = meaningOf(written.trim(), shopCurrency);
  return meaning && { ...meaning, length: written.length };
}

function meaningOf(mark: string, shopCurrency?: string): Omit<CurrencyMark, "length"> | null {
  const meaning = MEANINGS.get(mark.toLowerCase());
  if (meaning) {
    const { currencies, otherwise } = meaning;
    return {
      currency: shopCurrency && currencies.includes(shopCurrency) ? shopCurrency : otherwise,
      exact: currencies.length === 1,
      minor: /^(?:cents?|pence)$/i.test(mark),
    };
  }
  const code = mark.toUpperCase();
  const known = FAMILIAR_CODES.has(code) || (mark === shopCurrency && isCurrency(code));
  return known ? { currency: code, exact: true, minor: false } : null;
}
