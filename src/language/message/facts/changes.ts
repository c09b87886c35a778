import { uniqueBy } from "../../../base/lists.ts";
import type { Ask, ContactField } from "../../reading.ts";
import { isComplete } from "./addresses.ts";
import { isEmail } from "./contacts.ts";
import { leadOf, type Span, type SpanOf, spansOf } from "./span.ts";

const MARKED_NEW = /\b(?:to|use|with|now|be)[ :]*$|\b(?:new|correct|right|updated)\b[^.,;@]*$/;
const MARKED_OLD =
  /\b(?:from|not|instead of|under|was|replace)[ :]*$|\b(?:old|current|currently|previous|wrong)\b(?:(?!\bnew\b|\bto\b)[^.,;@])*$/;
const IDENTIFIES = /\bmy (?:account )?e-?mail(?: address)? is $|\b(?:i am|i'm|this is|account(?: is)?) $/;

/** The new value of each detail that the writer wants changed. Two candidates for one detail make it invalid. */
export function readChanges(
  text: string,
  spans: readonly Span[],
  fields: readonly ContactField[],
): Pick<Ask, "changes" | "invalid"> {
  const changes: Ask["changes"] = {};
  for (const field of fields) {
    const span = newValue(text, spansOf(spans, field));
    if (span?.kind === "email" && isEmail(span.value)) changes.email = span.value;
    if (span?.kind === "phone") changes.phone = span.value;
    if (span?.kind === "address" && isComplete(span.value)) changes.address = span.value;
  }
  return { changes, invalid: fields.filter((field) => !changes[field]) };
}

function newValue(text: string, spans: readonly SpanOf<ContactField>[]): Span | undefined {
  const possible = spans.filter((span) => ![MARKED_OLD, IDENTIFIES].some((mark) => mark.test(leadOf(text, span))));
  const marked = possible.filter((span) => MARKED_NEW.test(leadOf(text, span)));
  const [only, rival] = uniqueBy(marked.length > 0 ? marked : possible, ({ value }) => JSON.stringify(value));
  const offeredAnother = possible.some((span) => span !== only && /\bor $/.test(leadOf(text, span)));
  return rival || offeredAnother ? undefined : only;
}
