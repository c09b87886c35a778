import { DateTime, IANAZone } from "luxon";
import { InputError } from "./errors.ts";

/** A moment as `Date.toISOString()` writes it. Such strings sort in time order. */
export type Instant = string;

export type Clock = () => Date;

export const DAY_MS = 86_400_000;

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
const MOST_KEPT = 20_000;

interface LocalDay {
  /** Days since 1970, by the zone's calendar. */
  number: number;
  date: string;
}

const daysByZone = new Map<string, Map<number, LocalDay>>();

// Asking Intl for an offset is slow, and neither an offset nor the date changes except on a quarter hour.
function localDay(instant: Instant, zone: string): LocalDay {
  const quarter = Math.floor(Date.parse(instant) / QUARTER_HOUR_MS);
  const days = daysByZone.get(zone) ?? new Map<number, LocalDay>();
  const known = days.get(quarter);
  if (known) return known;
  const ms = quarter * QUARTER_HOUR_MS;
  const local = ms + IANAZone.create(zone).offset(ms) * 60_000;
  const day = { number: Math.floor(local / DAY_MS), date: new Date(local).toISOString().slice(0, 10) };
  if (days.size >= MOST_KEPT) days.clear();
  daysByZone.set(zone, days.set(quarter, day));
  return day;
}

/** The calendar date in `zone`, as `2026-05-20`. */
export function localDate(instant: Instant, zone: string): string {
  return localDay(instant, zone).date;
}

/** How many midnights in `zone` lie between two moments. */
export function calendarDaysBetween(from: Instant, to: Instant, zone: string): number {
  return localDay(to, zone).number - localDay(from, zone).number;
}

export function addMs(instant: Instant, ms: number): Instant {
  return new Date(Date.parse(instant) + ms).toISOString();
}

export function addDays(instant: Instant, days: number): Instant {
  return addMs(instant, days * DAY_MS);
}

const longDate = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** The date as a person writes it: `20 May 2026`. */
export function spokenDate(instant: Instant, zone: string): string {
  return longDate.format(localDay(instant, zone).number * DAY_MS);
}
