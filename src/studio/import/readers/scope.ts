import { stemmer } from "stemmer";
import { figuresIn } from "../../check/figures.ts";
import type { Covered } from "../../rule-forms/schema.ts";
import type { Sentence } from "../sentences.ts";

// A word outside this list may narrow what a sentence applies to: a kind of goods, a country, a season, a club.
// Readers propose nothing for such a sentence, because a wrong rule costs far more than a missed one.
const GENERAL_WORDS = `
a an the this that these those our your their its my any all every each most no not and or but of to for from in on at by
with within up as so be is are was were been being has have had do does did will shall must should can cannot may need
i we us you it they them there what which how when who why where long much many please note also just simply always
generally standard usual general only however unfortunately sorry happy happily glad gladly pleased easy simple hassle
free hassle-free no-hassle full fully completely totally entirely satisfied satisfaction love like want wish decide change
mind reason whatever right quite perfect fit size understand sometimes thing something anything everything work out
return refund exchange swap send sent ship shipping shipped bring post mail postmarked postage back money money-back
accept offer allow give honour honor take provide make made request ask initiate start begin submit receive get got
notify tell let know contact email support team customer service buyer shopper shop store company website site online
item product goods merchandise purchase order piece parcel package delivery deliver date day time period window
timeframe frame limit deadline policy guarantee term condition eligible eligibility qualify requirement criteria rule
last valid apply applicable process procedure step overview summary introduction information info detail faq question
important about new unused unworn unwashed undamaged unopened unaltered clean original same resalable resaleable
tag label attached packaging box receipt proof case cost fee charge restocking payment method credit pay paid
non-returnable nonreturnable non-refundable returnable refundable exception exclusion excluded exempt following certain
some type several kind include other cancel cancellation canceling final sale promise help issue hope go happen
mean problem intact worry still undamaged saleable sellable resellable meet sure ensure keep following additional buy bought if then cannot longer either both well
`;
const GENERAL = new Set(GENERAL_WORDS.trim().split(/\s+/).map(stemmer));

const NARROWING =
  /\b(members?|membership|vip|loyalty|subscri\w+|wholesale|business (customers?|accounts?)|international\w*|overseas|abroad|outside|domestic\w*|residents?|residing|european|e\.?u\.?|u\.?k\.?|holidays?|christmas|black friday|promotion\w*|in.store|in person|marketplace|third.part\w+|retailers?|stockists?|pre.?orders?|between|during|warrant\w+|depend\w*|discretion|case.by.case|in (some|certain) cases|over [$€£]|under [$€£]|(more|less) than [$€£]|january|november|december|previous\w*|formerly|used to|example)\b/;

export const FAULT =
  /\b(damag\w+|defect\w*|fault\w*|broken|wrong|incorrect\w*|missing|lost|errors?|mistakes?|flaw\w*|not as described)\b/;
export const HEDGE =
  /\b(may|might|could|up to|at least|reserves? the right|sometimes|usually|typically|some|certain|select(ed)?)\b/;

const SHOP_NAME =
  /^At \p{Lu}[^,]{0,40},|^(?:\p{Lu}[\w&'.-]* ){1,4}(?=(?:accepts|offers|allows|has|charges|does not|will (?:gladly|happily|accept|refund|issue))\b)/u;

/** In lower case, without the shop's name, and without asides that change nothing. */
export function gistOf({ plain }: Sentence): string {
  return plain
    .replace(SHOP_NAME, (name) => (name.endsWith(",") ? "" : "we "))
    .toLowerCase()
    .replace(/\(?(if|where) applicable\)?/g, "")
    .replace(/^(please note|note|important)( that|:|,)? /, "")
    .replace(/\b(for|due to|because of) (health|hygiene|safety|sanitary)( (and|or|&) \w+)?( reasons| concerns)?,?/, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[.!;]+$/, "");
}

export function unusualWords(text: string): string[] {
  const withoutFigures = figuresIn(text).reduceRight(
    (rest, { start, end }) => `${rest.slice(0, start)} ${rest.slice(end)}`,
    text,
  );
  const words = withoutFigures.toLowerCase().match(/\p{L}[\p{L}-]+/gu) ?? [];
  return words.filter((word) => !GENERAL.has(stemmer(word)));
}

export const isGeneral = (text: string): boolean => unusualWords(text).length === 0;

export const isNarrowed = (text: string): boolean => NARROWING.test(text.toLowerCase());

const ABOUT_SOME_GOODS = /\b(sale|exceptions?|exclu\w+|exempt\w*|non-?re\w+|not|cannot|no)\b/i;

/** Whether the headings and lead-in above a sentence leave it true of every order. */
export function standsForAll({ headings, leadIn }: Sentence, { amongExceptions = false } = {}): boolean {
  return [...headings, leadIn ?? ""].every((words) => {
    const own = words.replace(/\b(like-new|changed? (of|your) mind)\b/gi, "");
    if (amongExceptions) return isGeneral(own.replace(/\b(clearance|discounted|gift|card|hygiene)s?\b/gi, ""));
    return isGeneral(own) && !ABOUT_SOME_GOODS.test(own);
  });
}

/** A clause that excepts faulty goods says nothing new, since no form refuses or charges for those. */
export function withoutFaultException(gist: string): { rest: string; exceptsFaults: boolean } {
  const [clause = ""] = /^(unless|except) .*,(?= [^,]*$)|,? \(?(unless|except|other than)\b.*$/.exec(gist) ?? [];
  const exceptsFaults = FAULT.test(clause);
  return { rest: exceptsFaults ? gist.replace(clause, "").trim() : gist, exceptsFaults };
}

export const isConditional = (gist: string): boolean =>
  /\b(if|unless|except|excluding|but|when|where|provided|once|after|until|without|while|otherwise|other than|instead)\b/.test(
    gist,
  );

/** Whether the next sentence takes something back: "However, they can be exchanged." */
export function isTakenBack({ next = "" }: Sentence): boolean {
  const gist = next.toLowerCase();
  return (
    /^(however|but|alternatively|otherwise|that said|the (only )?exception)\b|\b(waived?|does not apply)\b/.test(
      gist,
    ) && !FAULT.test(gist)
  );
}

/** The requests that a refusal speaks of. Goods that cannot come back cannot be exchanged either. */
export function refusedIn(gist: string): Covered[] | undefined {
  const exchanges = /exchang/.test(gist);
  if (/\bfinal\b|return|taken? back/.test(gist) || (/refund/.test(gist) && exchanges)) return undefined;
  return exchanges ? ["exchange"] : ["return", "refund"];
}
