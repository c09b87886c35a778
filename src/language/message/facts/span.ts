import type { Address } from "../../../shop/records.ts";
import type { FoundAmount } from "../../amounts.ts";

export interface Place {
  start: number;
  end: number;
}

/** A stretch of the text that an exact parser has read. A `reference` is an id of an unknown kind. */
export type Span = Place &
  (
    | {
        kind: "order" | "customer" | "reference" | "email" | "phone" | "figure" | "date" | "link" | "code";
        value: string;
      }
    | { kind: "amount"; value: FoundAmount }
    | { kind: "address"; value: Address }
  );

export type SpanOf<Kind extends Span["kind"]> = Span & { kind: Kind };

const NEARBY = 48;
const SECOND_THOUGHT =
  /\b(?:meant?|make (?:that|it)|should (?:be|say|read)|actually|sorry|oops|wait|correction|rather|no)(?:[ ,:.!-]+(?:it'?s|it is|just|only|order))*[ ,:.!*-]+$/;

export function spansOf<Kind extends Span["kind"]>(spans: readonly Span[], kind: Kind): SpanOf<Kind>[] {
  return spans.filter((span): span is SpanOf<Kind> => span.kind === kind);
}

/** The few words before a place, in lower case. Looking no further keeps every parser linear. */
export function leadOf(text: string, { start }: Pick<Place, "start">): string {
  return text.slice(Math.max(0, start - NEARBY), start).toLowerCase();
}

export function trailOf(text: string, { end }: Pick<Place, "end">): string {
  return text.slice(end, end + NEARBY).toLowerCase();
}

/** Whether a value is written to correct an earlier one: "$50, sorry, I mean $15". */
export function isSecondThought(text: string, place: Place): boolean {
  return SECOND_THOUGHT.test(leadOf(text, place));
}

export function placeOf(match: RegExpExecArray): Place {
  return { start: match.index, end: match.index + match[0].length };
}
