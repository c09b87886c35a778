import { DateTime, IANAZone } from "luxon";
import { InputError } from "./errors.ts";

/** A moment as `Date.toISOString()` writes it. Such strings sort in time order. */
export type Instant = string;

export type Clock = () => Date;

const DAY_MS = 86_400_000;

export function isTimeZone(name: string): boolean {
  return IANAZone.isValidZone(name);
}

/** Reads ISO 8601. A date alone, or a time with no offset, is taken in `zone`. */
export function parseInstant(text: string, zone: string): Instant {
  const iso = text.trim().replace(/^(\d{4}-\d\d-\d\d) (?=\d)/, "$1T");
  const time = /^\d{4}-\d\d-\d\d(T|$)/.test(iso) ? DateTime.fromISO(iso, { zone }) : undefined;
  if (!time?.isValid) {
    throw new InputError(`"${text}" is not an ISO 8601 time; write it as 2026-05-20 or 2026-05-20T10:00:00Z`);
  }
  return time.toJSDate().toISOString();
}

const QUARTER_HOUR_MS = 900_000;
const MOST_OFFSETS_KEPT = 50_000;
const offsets = new Map<string, number>();

// Asking Intl for an offset is slow, and offsets change only on a quarter hour.
function localMs(instant: Instant, zone: string): number {
  const ms = Date.parse(instant);
  const key = `${zone}${Math.floor(ms / QUARTER_HOUR_MS)}`;
  let offset = offsets.get(key);
  if (offset === undefined) {
    if (offsets.size >= MOST_OFFSETS_KEPT) offsets.clear();
    offset = IANAZone.create(zone).offset(ms) * 60_000;
    offsets.set(key, offset);
  }
  return ms + offset;
}

/** The calendar date in `zone`, as `2026-05-20`. */
export function localDate(instant: Instant, zone: string): string {
  return new Date(localMs(instant, zone)).toISOString().slice(0, 10);
}

/** How many midnights in `zone` lie between two moments. */
export function calendarDaysBetween(from: Instant, to: Instant, zone: string): number {
  return Math.floor(localMs(to, zone) / DAY_MS) - Math.floor(localMs(from, zone) / DAY_MS);
}

export function addDays(instant: Instant, days: number): Instant {
  return new Date(Date.parse(instant) + days * DAY_MS).toISOString();
}

const longDate = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** The date as a person writes it: `20 May 2026`. */
export function spokenDate(instant: Instant, zone: string): string {
  return longDate.format(localMs(instant, zone));
}
