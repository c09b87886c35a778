import currencyCodes from "currency-codes";
import { InputError } from "../base/errors.ts";

/** Codes that ISO 4217 added after the list in `currency-codes` was published. */
const RECENT_DIGITS: [string, number][] = [["XCG", 2]];

const DIGITS = new Map<string, number>([
  ...currencyCodes.data.map(({ code, digits }): [string, number] => [code, digits]),
  ...RECENT_DIGITS,
]);

export function isCurrency(code: string): boolean {
  return DIGITS.has(code);
}

/** The number of decimal places in a currency's minor unit, by ISO 4217. */
export function digitsOf(currency: string): number {
  const digits = DIGITS.get(currency);
  if (digits === undefined) throw new InputError(`"${currency}" is not an ISO 4217 currency code, such as USD or EUR`);
  return digits;
}
