const MINUTE_MS = 60_000;

/** The amount stays a string all the way, and keeps the digits that the API gave it. */
export function money(amount: string, currency: string): string {
  const digits = amount.split(".")[1]?.length ?? 0;
  const options = {
    style: "currency",
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  } as const;
  return new Intl.NumberFormat(undefined, options).format(amount as `${number}`);
}

export const isZero = (amount: string): boolean => !/[1-9]/.test(amount);

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const spaced = (name: string): string => name.replace(/[_-]/g, " ");

/** `store_credit` as "Store credit". */
export const words = (name: string): string => capital(spaced(name));

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString()} ${number === 1 ? noun : plural}`;
}

export function duration(ms: number): string {
  const minutes = Math.max(0, Math.floor(ms / MINUTE_MS));
  if (minutes < 60) return `${minutes}m`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / (24 * 60))}d`;
}
