import { type Figure, figuresIn } from "../../check/figures.ts";
import type { Covered, FormOf } from "../../rule-forms/schema.ts";
import type { Sentence } from "../sentences.ts";
import { FAULT, gistOf, isGeneral, isNarrowed, standsForAll, unusualWords } from "./scope.ts";

type Window = FormOf<"window">;

export const ABOUT_PROCESSING =
  /\b(process(ed|ing)|to process|will process|issued|credited|appear|reflect\w*|posted to|show up|inspect\w*|respond|reply|bank|billing|statement|please allow|takes?(?! back| returns)|arrives? (with)?in|expires?|valid for)\b|\b(we|refunds?) will\b(?! (gladly |happily )?(accept|take))|\b(we|our \w+) (have )?(receiv|get|approv)\w* (it|your|the)|(receiv\w+|receipt of) (your|the) return/;

/** A deadline for a later stage: sending the parcel once the return is agreed. */
const LATER_STAGE =
  /\b(approv\w+|authori[sz]\w+|rma|(return|shipping|prepaid) label|then have|further|another|additional|once you|after you (tell|notify|contact|request))\b/;
const NOT_A_GRANT =
  /\b(cancel\w*|price (match|adjust)\w*|store credit|gift cards?|vouchers?|partial|fee|at least|more than|not|cannot|no longer|never)\b|\d ?%/;
const ASKS =
  /\b(return(s|ed|ing)?|exchang\w+|send\w* (\w+ ){0,3}back|sent back|money.back|(request|ask for|eligible for|get|for) a (full )?refund|refund (requests?|policy|window|period)|our policy lasts)\b/;
/** The ways of saying that a customer may return goods. Days beside the word "return" are not enough. */
const GRANTS = new RegExp(
  [
    String.raw`\b(can|may|must|should|to|please|simply|just) (\w+ )?(return|exchange|send|ship|mail|bring|request|start|initiate|submit|ask)\b`,
    String.raw`\b(can|may|must|should|to) (only )?be (returned|exchanged|sent back|shipped back)`,
    String.raw`\b(returns?|exchanges?|requests?) (are|is|(must|should|can|may|will|needs? to|ha(s|ve) to) (only )?be) (only |gladly )?(accepted|allowed|possible|made|requested|initiated|started|submitted|postmarked|received|sent|shipped)\b`,
    String.raw`\b(accepts?|allows?|offers?|take) (\w+ )?(returns|exchanges)\b|\beligible for (an? )?(return|exchange)|\b(items?|anything) returned within`,
    String.raw`\b(window|period|policy) (is|lasts|of)\b|\bdays? (returns?|money.back|exchange|refund policy)\b|^(\W*|.*, )(return|exchange|send) (it|your|any\w*|items|within)\b|^returns within`,
  ].join("|"),
);
const GRANTS_BEFORE =
  /\b(within|(have|has|got|give you|gives you|allow|allows|lasts|is|of|for)( up to)?|up to|no later than|in|offers?( an?)?|an?|our)( the first)? $/;
const SATISFACTION =
  /\b(if|should) [^,]{0,60}?\b(not|unhappy|dissatisfied|changed? your mind)\b( (100% |\w+ly )?(satisfied|happy|in love|love|like|fit|(quite )?right))?/;

const LINK = "(?:of|from|after|since|following|starting (?:from|on)|counted from|beginning on)";
const STARTS: [Window["from"], string][] = [
  [
    "delivery",
    "deliver(?:y|ed)|receiv(?:e|ed|es|ing)|receipt|arriv(?:al|es|ed|ing)|reach(?:es|ing) you|get(?:ting)?(?= (?:it|your))",
  ],
  ["shipping", "ship(?:s|ped|ping|ment)?|d[ie]spatch(?:ed)?"],
  [
    "purchase",
    "purchas(?:e|ed|ing)(?! (?:is|was|has|arriv))|order(?:ed|ing)?(?! (?:is|was|has|being|arriv|deliver|ship|receipt|reach))|plac(?:e|ed|ing)|buying|bought|sale|transaction",
  ],
];
const FILLER =
  "(?:(?:the|your|an?|its|their|original|date|day|time|moment|of|on|that|which|when|you|it|they|is|are|was|were|has|have|been|being|items?|products?|goods|order|purchase|parcel|package|confirmed) ){0,7}?";

/** Where the days start, and the words after that. Nothing, if they start at some other event. */
function startOf(after: string): { from: Window["from"]; rest: string } | undefined {
  const link = new RegExp(
    `^(?: (?:return|returns|refund|exchange|money.back|window|policy|period|guarantee))*,?(?<gap> to \\w+(?: \\w+){0,5}?)? ${LINK} `,
  ).exec(after);
  if (!link)
    return /\b(deliver|receiv|receipt|purchase date|arriv)/.test(after) ? undefined : { from: "unstated", rest: after };
  const event = after.slice(link[0].length);
  for (const [from, words] of STARTS) {
    const [found] = new RegExp(`^${FILLER}(?:${words})\\b`).exec(event) ?? [];
    if (!found) continue;
    const rest = event.slice(found.length);
    const twoStarts = /^( date)?,? or (the )?(date of )?(deliver|purchas|ship|receipt)|whichever/.test(rest);
    return twoStarts ? undefined : { from, rest: (link.groups?.gap ?? "") + rest };
  }
  return undefined;
}

const spansOf = (gist: string): Figure[] => figuresIn(gist).filter(({ kind }) => kind === "days");

function coveredBy(gist: string): Covered[] {
  const returns =
    /return|refund|back|policy lasts/.test(gist) &&
    !/for (an )?exchange only|only for (an )?exchange|for an exchange$/.test(gist);
  return [...(returns ? (["return"] as const) : []), ...(/exchang/.test(gist) ? (["exchange"] as const) : [])];
}

/** The goods that a sentence opens with or has returned, when those are all that narrows it. */
function goodsIn(before: string): string | undefined {
  const [, subject, object] =
    /^(?:all )?([a-z-]+(?: [a-z-]+)?) (?:must|can|may)(?: only)? be (?:returned|exchanged)|^you (?:can|may) return ([a-z-]+) within/.exec(
      before,
    ) ?? [];
  const goods = (subject ?? object)?.replace(/ (items|products|goods)$/, "");
  const isKind =
    goods && !/\b(sale|clearance|opened|used|worn|gifts?|orders?|purchases?|other|these|such|\w+ed)\b/.test(goods);
  return isKind && unusualWords(before).join(" ") === goods ? goods : undefined;
}

function windowIn(gist: string): Window | undefined {
  const spans = spansOf(gist);
  const span = spans.at(-1);
  const days = span?.values[0];
  if (!span || !days || !Number.isInteger(days) || days > 3650 || spans.some(({ values }) => values[0] !== days))
    return undefined;
  if (span.unit === "hour" || span.unit === "business day") return undefined;
  const before = gist.slice(0, span.start);
  if (!GRANTS_BEFORE.test(before) && before !== "") return undefined;
  const start = startOf(gist.slice(span.end));
  if (!start) return undefined;
  const tag = goodsIn(before);
  const limits =
    start.rest.match(
      /\b(?:for|on|in|at|from|via|through|to (?:return|exchange)|if|unless|except|excluding|only|when|but)\b.*/,
    )?.[0] ?? "";
  const allowed = limits.replace(
    /\b(as long as|provided( that)?|questions asked|replacement|colou?r|different|another)\b/g,
    "",
  );
  if ((!tag && !isGeneral(before)) || !isGeneral(allowed) || /\bsale\b/.test(before + allowed)) return undefined;
  return { kind: "window", days, from: start.from, covers: coveredBy(gist), tag, afterwards: "refuse" };
}

/** Whether a sentence gives days for something other than asking to return goods. */
export function isOtherDeadline(gist: string): boolean {
  return ABOUT_PROCESSING.test(gist) || LATER_STAGE.test(gist) || FAULT.test(gist);
}

/** "No returns after 30 days" says what "returns within 30 days" does. */
function asGrant(gist: string): string {
  return gist
    .replace(SATISFACTION, "")
    .replace(/^we will (?=refund (?:any|all) \w+ returned)/, "we ")
    .replace(
      /^(?:we (?:do not|cannot) accept returns|returns (?:are not|cannot be|will not be) accepted|no returns(?: are accepted)?) (?:after|more than|later than) /,
      "we accept returns within ",
    )
    .replace(/^returns?(?: window| period)?: (?=\w)(?!within)(?=\d)/, "returns within ");
}

export function readWindow(sentence: Sentence): Window[] {
  const gist = asGrant(gistOf(sentence));
  if (!ASKS.test(gist) || !GRANTS.test(gist) || isOtherDeadline(gist) || NOT_A_GRANT.test(gist) || isNarrowed(gist))
    return [];
  // "Refunds are returned to your card within 5 days" is about money coming back.
  if (
    /\b(money|funds|payments?|amount|refunds?) (is|are|(\w+ )?be) (\w+ )?(returned|sent)\b|\breturn (your|the) (money|payment|call)|\bexchanges? (\w+ ){0,2}(ship|sent|deliver)/.test(
      gist,
    )
  )
    return [];
  const window = standsForAll(sentence) ? windowIn(gist) : undefined;
  return window?.covers?.length ? [window] : [];
}

/** "Contact us about any issues within 30 days" is the window only of a returns policy that names no other. */
export function readContactWindow(sentence: Sentence): Window[] {
  const gist = gistOf(sentence);
  if (
    !/\b(contact|notify|tell|email)\b.*\bany issues?\b/.test(gist) ||
    isOtherDeadline(gist) ||
    !standsForAll(sentence)
  )
    return [];
  const window = windowIn(gist);
  const longEnough = window && window.days >= 14 && window.from !== "unstated";
  return longEnough ? [{ ...window, covers: ["return"] }] : [];
}

/** The most days that a sentence might give for a return, to whomever. Infinite when it extends the window by dates. */
export function longestGrantIn(sentence: Sentence): number {
  const gist = gistOf(sentence);
  const context = [gist, ...sentence.headings, sentence.leadIn ?? ""].join(" ").toLowerCase();
  if (!/return|exchang|credit|trial/.test(context) || FAULT.test(context) || /warrant/.test(context)) return 0;
  if (
    /\bextend\w*|\b(until|through|by) (the end of )?(\d+\w* )?(january|february)|\b(after|outside|beyond|past) (that|this|\w+ days|the (return )?(window|period))\b(?!.*\b(not|cannot|no)\b).*\b(credit|exchange|partial|discretion)/.test(
      gist,
    )
  )
    return Number.POSITIVE_INFINITY;
  return ABOUT_PROCESSING.test(gist) ? 0 : Math.max(0, ...spansOf(gist).map(({ values }) => values[0] ?? 0));
}
