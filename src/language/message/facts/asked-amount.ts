import { uniqueBy } from "../../../base/lists.ts";
import { readFigure } from "../../amounts.ts";
import type { ReadingOptions } from "../../reading.ts";
import { isSecondThought, leadOf, type Span, trailOf } from "./span.ts";

export interface AskedAmount {
  amount: string | null;
  currency: string | null;
  ambiguous: boolean;
}

type Role = "asked" | "price" | "unstated";

const REFUND = "(?:ref[a-z]{2,5}|re?fund|reimburse\\w*|credit|repay|compensat\\w+)";
const ASKING = new RegExp(
  `\\b(?:${REFUND}|owed?|amount|overcharged|want|need|like|give|send|return|back|requesting)(?: (?:me|us|of|for|by|is|the|my|a|an|just|only|about|back|amount|request|please|exactly))*[ :=]*$`,
);
const ASKED_FOR = new RegExp(
  `^ (?:back|${REFUND}|partial|off|too much|extra|difference|to be refunded|as a refund)\\b`,
);
const PAYING =
  /\b(?:paid|pay|spen[dt]|spending|costs?|costing|priced?|total(?:led|ing)?|worth|charged|billed|was|were|came to|(?:bought|purchased|ordered|got)\b[^.,;]*\b(?:for|at)|now|sale for|(?:out )?of (?:the|my))(?: (?:me|is|of|at|a|an|about|over|only|you))*[ :]*$/;
const ALREADY_BACK = /\b(?:already|you|only|have|was|were|been) (?:refunded|credited)(?: me)? $/;
const REFUSED = /\b(?:not|instead of|rather than)(?: the)?(?: full| whole)? $/;
const DETERMINED = /\b(?:my|the|a|an|this|that|these|those|our|your) $/;
const NOT_A_THING =
  /^(?! \p{L})|^ (?:on|for|from|to|of|i|that|which|you|please|pls|plz|and|but|because|as|in|now|today|asap|is|was|charge|fee|payment|shipping|delivery|deposit|overcharge|order|thanks|if|so)\b/u;
const STANDS_ALONE =
  /^(?:$|[.,;!?\n)]| (?:back|on|for|from|to|please|pls|plz|refund|and|because|order|thanks|customer)\b| [#a-z_-]*\d)/;
const PART_OF_THE_PRICE =
  /\b(?:partial(?:ly)? (?:ref|credit)|(?:refund|back)(?: me| of| for)?(?: just| only)? (?:half|some of (?:the|my) money|(?:the )?(?:(?:price )?difference|duplicate|overcharge|extra charge|second charge)|(?:the |my )?(?:shipping|postage|tax)\b(?! (?:and|box)))|half (?:of )?(?:my money |the money |the price )?(?:back|refund)|refund\w*(?: me| of)? \d{1,2} ?(?:%|percent))|(?<!\d)\d{1,2} ?(?:%|percent) (?:back|refund)/i;

const NONE: AskedAmount = { amount: null, currency: null, ambiguous: false };
const UNCLEAR: AskedAmount = { ...NONE, ambiguous: true };

/** The sum that the writer wants back. A price that they only mention is not one. */
export function askedAmount(text: string, spans: readonly Span[], said: string, options: ReadingOptions): AskedAmount {
  const namesOrder = spans.some(({ kind }) => kind === "order");
  const sums = spans.flatMap((span) => sumAt(text, span, namesOrder, options) ?? []);
  const asked = sums.filter(({ role }) => role === "asked");
  const candidates = asked.length > 0 ? asked : sums.filter(({ role }) => role === "unstated");
  const [first, second] = uniqueBy(candidates, ({ amount }) => amount ?? "");
  if (!first) return PART_OF_THE_PRICE.test(said) ? UNCLEAR : NONE;
  // "$20 or $30" offers a second sum, though only the first follows the word "refund".
  const alternative = sums.some(({ joined, amount }) => joined && amount !== first.amount);
  if (second || alternative || candidates.some(({ ambiguous }) => ambiguous)) return UNCLEAR;
  return { amount: first.amount, currency: first.currency, ambiguous: false };
}

interface Sum extends AskedAmount {
  role: Role;
  joined: boolean;
}

function sumAt(text: string, span: Span, namesOrder: boolean, options: ReadingOptions): Sum | null {
  if (span.kind !== "amount" && span.kind !== "figure" && span.kind !== "reference") return null;
  const lead = leadOf(text, span);
  const trail = trailOf(text, span);
  const role = roleOf(lead, trail);
  const joined =
    role !== "price" && (/\b(?:or|and|plus)(?: maybe| another)? $/.test(lead) || isSecondThought(text, span));
  if (span.kind === "amount") {
    const { amount, currency, ambiguous } = span.value;
    return { amount, currency, ambiguous: ambiguous || /^ (?:each|per|apiece)\b/.test(trail), role, joined };
  }
  if (!/^[\d.,]+$/.test(span.value) || !STANDS_ALONE.test(trail)) return null;
  if (role === "price") return null;
  const negative = /[-−]$/.test(lead);
  const asked = negative ? ASKING.test(lead.slice(0, -1)) : role === "asked";
  const counts = /\b(?:return|send|want|need|like|back)(?: \w+)? $/.test(lead) && /^\d+$/.test(span.value);
  const priced =
    role === "unstated" && span.kind === "figure" && (/\b(?:for|of) $/.test(lead) || /[.,]\d\d$/.test(span.value));
  if (options.expecting !== "amount" && (!(asked || priced) || (counts && !ASKED_FOR.test(trail)))) return null;
  const { amount, ambiguous } = readFigure(span.value, options.currency);
  // "Refund 1042" could name an order, and "refund 2" a number of units.
  const twoReadings =
    options.expecting !== "amount" && (span.kind === "reference" ? !namesOrder : span.value.length < 2);
  return {
    amount,
    currency: null,
    ambiguous: ambiguous || negative || twoReadings,
    role: priced ? role : "asked",
    joined: false,
  };
}

function roleOf(lead: string, trail: string): Role {
  if (REFUSED.test(lead) || ALREADY_BACK.test(lead)) return "price";
  if (ASKED_FOR.test(trail)) return "asked";
  if (DETERMINED.test(lead) && !NOT_A_THING.test(trail)) return "price";
  if (ASKING.test(lead)) return "asked";
  return PAYING.test(lead) || (DETERMINED.test(lead) && /^ order/.test(trail)) ? "price" : "unstated";
}
