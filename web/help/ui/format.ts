const LOCALE = navigator.languages.find((language) => /^en(-[a-z]{2})?$/i.test(language)) ?? "en";

/** The API's digits are kept as they are: the amount never becomes a float. */
export function money({ amount, currency }: { amount: string; currency: string }): string {
  const digits = amount.split(".")[1]?.length ?? 0;
  const options = { currency, minimumFractionDigits: digits, maximumFractionDigits: digits };
  return new Intl.NumberFormat("en-US", { style: "currency", ...options }).format(amount as `${number}`);
}

export function day(instant: string): string {
  const date = new Date(instant);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(LOCALE, { day: "numeric", month: "short", year });
}

export function moment(instant: string): string {
  const date = new Date(instant);
  const time = date.toLocaleTimeString(LOCALE, { hour: "numeric", minute: "2-digit" });
  return date.toDateString() === new Date().toDateString() ? time : `${day(instant)}, ${time}`;
}

export const initialOf = (name: string): string => [...name.trim()][0]?.toUpperCase() ?? "";

export const isWebAddress = (address: string): boolean => /^https?:\/\/[^\s/]/i.test(address);
