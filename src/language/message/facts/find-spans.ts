import { findAmounts } from "../../amounts.ts";
import { matchesOf } from "../../matches.ts";
import type { ReadingOptions } from "../../reading.ts";
import { findAddresses } from "./addresses.ts";
import { findEmails, findPhones } from "./contacts.ts";
import { findIdentifiers } from "./identifiers.ts";
import { placeOf, type Span } from "./span.ts";

const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const DAY = "\\d\\d?(?:st|nd|rd|th)?";
const DATE = new RegExp(
  `(?<![\\w#./-])(?:${[
    "(?:19|20)\\d\\d[-/.]\\d\\d?[-/.]\\d\\d?",
    "\\d\\d?[-/.]\\d\\d?[-/.](?:19|20)?\\d\\d",
    "\\d\\d?/\\d\\d?",
    `${DAY} (?:of )?${MONTH}(?:,? 20\\d\\d)?`,
    `${MONTH} (?:${DAY}(?:,? 20\\d\\d)?|20\\d\\d)`,
    "\\d\\d?:\\d\\d(?: ?[ap]m)?",
  ].join("|")})(?![\\w-]|\\.\\d)`,
  "gi",
);
const LINK = /\b(?:https?:\/\/|www\.)\S*[^\s.,;!?)]/gi;

/** Every fact in the text, in the order written. Where two parsers claim the same characters the surer one wins. */
export function findSpans(text: string, options: ReadingOptions = {}): Span[] {
  const spans: Span[] = [];
  let rest = text;
  const take = (found: readonly Span[]): void => {
    if (found.length === 0) return;
    for (const span of found) spans.push(span);
    rest = blanked(rest, found);
  };
  const hasDigits = /\d/.test(text);
  take(matches(rest, LINK, "link"));
  take(findEmails(rest));
  if (hasDigits) take(findAddresses(rest, options.expecting === "address"));
  take(
    findAmounts(rest, options.currency).map((value) => ({ kind: "amount", start: value.start, end: value.end, value })),
  );
  if (hasDigits) {
    take(matches(rest, DATE, "date"));
    take(findPhones(rest, options.expecting));
    take(findIdentifiers(rest, options.expecting));
  }
  return spans.sort((a, b) => a.start - b.start);
}

function matches(text: string, pattern: RegExp, kind: "link" | "date"): Span[] {
  return matchesOf(text, pattern).map((match) => ({ kind, value: match[0], ...placeOf(match) }));
}

function blanked(text: string, spans: readonly Span[]): string {
  let result = "";
  let at = 0;
  for (const { start, end } of spans) {
    result += text.slice(at, start) + "¤".repeat(end - Math.max(at, start));
    at = end;
  }
  return result + text.slice(at);
}
