import { DateTime } from "luxon";
import { InputError } from "../../base/errors.ts";
import type { Token } from "./tokens.ts";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
const MONTH = `(?:${MONTHS.flatMap((month) => [month, `${month.slice(0, 3)}(?: \\.(?= [0@]))?`]).join("|")}|sept) `;
const WEEKDAY = `(?:${WEEKDAYS.join("|")}) `;

/** The ways of writing a past day, over tokens. */
export const DATE = `(?:(?:${WEEKDAY}(?:, )?)?(?:[0@] (?:of )?${MONTH}|${MONTH}[0@] )(?:(?:, )?0 )?|@ |today |this morning |(?:day before )?yesterday |(?:0 |one )?(?:days?|weeks?) ago |(?:last )?${WEEKDAY})`;

/** A day and month that lie further back than this were more likely a slip than meant for last year. */
const MOST_DAYS_WITHOUT_YEAR = 300;

function daysBack(tokens: readonly Token[], today: DateTime): number | null {
  const words = tokens.map(({ word }) => word);
  const last = words.at(-1) ?? "";
  if (last === "today" || last === "morning") return 0;
  if (last === "yesterday") return words.length > 1 ? 2 : 1;
  if (last === "ago") return Number(tokens[0]?.figure ?? 1) * (words.at(-2)?.startsWith("week") ? 7 : 1);
  return WEEKDAYS.includes(last) ? (today.weekday - WEEKDAYS.indexOf(last) + 6) % 7 || 7 : null;
}

function calendarDay(tokens: readonly Token[], written: string, today: DateTime): DateTime {
  const numbers = (written.match(/\d+/g) ?? []).map(Number);
  const named = MONTHS.findIndex((month) => tokens.some(({ word }) => word.length > 2 && month.startsWith(word))) + 1;
  const [first = 0, second, third] = numbers;
  const on = (year: number | undefined, month: number, day: number): DateTime => {
    if (year !== undefined) return DateTime.utc(year < 100 ? 2000 + year : year, month, day);
    const thisYear = DateTime.utc(today.year, month, day);
    const lastYear = DateTime.utc(today.year - 1, month, day);
    return thisYear > today && today.diff(lastYear, "days").days <= MOST_DAYS_WITHOUT_YEAR ? lastYear : thisYear;
  };
  if (named > 0) return on(second, named, first);
  if (second === undefined) {
    const { year, month } = first > today.day ? today.minus({ months: 1 }) : today;
    return on(year, month, first);
  }
  if (first > 31) return on(first, second, third ?? 0);
  if (first <= 12 && second <= 12 && first !== second) {
    throw new InputError(`Is "${written}" day first or month first? Name the month, as in "3 May".`);
  }
  return first > 12 ? on(third, second, first) : on(third, first, second);
}

/** The day meant, as `2026-05-20`. Throws `InputError`, with a question, unless it is one day and not in the future. */
export function readDate(tokens: readonly Token[], written: string, todayIso: string): string {
  const today = DateTime.fromISO(todayIso.slice(0, 10), { zone: "utc" });
  const back = daysBack(tokens, today);
  const day = back === null ? calendarDay(tokens, written, today) : today.minus({ days: Math.trunc(back) || 0 });
  const date = day.toISODate();
  if (!date || day.year < 1970 || !Number.isInteger(back ?? 0)) {
    throw new InputError(`Which day is "${written}"? Write it as ${today.toISODate()}.`);
  }
  if (day > today) throw new InputError(`"${written}" is still to come. On which day was it delivered?`);
  return date;
}
