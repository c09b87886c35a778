import type { Covered, RuleForm } from "../../rule-forms/schema.ts";
import type { Sentence } from "../sentences.ts";
import {
  FAULT,
  gistOf,
  HEDGE,
  isConditional,
  isGeneral,
  isNarrowed,
  isTakenBack,
  refusedIn,
  standsForAll,
  withoutFaultException,
} from "./scope.ts";

const DONE = "(?:returned|refunded|exchanged|accepted for returns?|taken back)";
const NOUN = "(?:an? )?(?:returns?|refunds?|exchanges?)";
const list = (word: string): string => `${word}(?:(?:,? (?:or|and|nor) |, |/)${word}){0,2}`;
const REFUSED = [
  `(?:cannot|may not|will not) be ${list(DONE)}`,
  `(?:are|is) ${list("(?:non-?|not )(?:returnable|refundable|exchangeable)")}`,
  `(?:are|is|will) (?:not (?:be )?eligible for|ineligible for|excluded from|exempt from) (?:${list(NOUN)}|being returned)`,
  "(?:are|is) (?:considered |sold as )?(?:a )?final(?: sale)?",
].join("|");
const AFTER_SUBJECT = new RegExp(`^(.+?) (?:${REFUSED})(?:,? and (?:${REFUSED}))?$`);
const BEFORE_OBJECT = new RegExp(
  `^(?:we (?:also )?(?:cannot|do not|does not|are unable to|are not able to) (?:(?:accept|offer) ${list(NOUN)} (?:on|of|for)|take back|refund)|no ${list(NOUN)} (?:on|for)) (.+)$`,
);
const INTRODUCES = new RegExp(
  `${REFUSED}|non-?(?:returnable|refundable)|(?:cannot|do not) (?:accept returns|take back|return)`,
);

const FINAL_SALE =
  /^(?:(?:items?|products?|anything|goods) (?:that (?:are|is) )?(?:marked|labell?ed|sold|listed)(?: as)? )?final[ -]sale(?: (?:items?|products?|merchandise|goods))?$/;
const ON_SALE =
  /^(?:(?:sale|discounted|reduced|marked.down)(?: (?:items?|products?|merchandise|goods))?|(?:items?|products?) (?:(?:bought|purchased) )?on sale)$/;
const NOT_A_KIND =
  /\b(shipping|delivery|postage|handling|services?|wrap\w*|insurance|fees?|costs?|charges?|dut(y|ies)|tax\w*|deposits?|payments?|refunds?|returns?|exchanges?|decisions?|sales?|they|it|these|those|this|such|that|which|who|we|you|your|our|not|no|only|other|following|below|above|with|from|by|in|at|on|over|under|than|are|is|be|have|has|used|worn|washed|open\w*|unsealed|altered|assembled|installed|purchased|bought|returned|redeemed|downloaded|late)\b|\d/;

/** "Stained" or "resized" tells what happened to an item, which no tag does. These tell how it was made or sold. */
const A_STATE =
  /\b(?!(personali[sz]|customi[sz]|engrav|monogramm|embroider|pierc|refurbish|discontinu|print|tailor|bak|cann)ed)\w{3,}[^e]ed\b/;

/** The rule for one kind of goods, such as "personalized or custom-made products". */
function kindOf(name: string, covers: Covered[] | undefined): RuleForm | undefined {
  if (FINAL_SALE.test(name)) return { kind: "final_sale", goods: "marked", covers };
  if (ON_SALE.test(name)) return { kind: "final_sale", goods: "discounted", covers };
  const tag = name.replace(/ (items?|products?|goods|merchandise|orders?|pieces?)$/, "");
  const isKind = /^\p{L}[\p{L}' -]*$/u.test(tag) && tag.split(" ").length <= 3 && !isGeneral(tag);
  if (
    !isKind ||
    A_STATE.test(tag) ||
    NOT_A_KIND.test(tag.replace("made to order", "")) ||
    FAULT.test(tag) ||
    HEDGE.test(tag)
  )
    return undefined;
  return {
    kind: "excluded",
    goods: tag === name && /s$|wear$|ry$|ure$|food$/.test(tag) ? name : `${tag} items`,
    tags: [tag],
    covers,
  };
}

/** A list gives rules only if every part is understood, since a word such as "opened" may govern them all. */
function kindsIn(phrase: string, covers: Covered[] | undefined): RuleForm[] {
  const names = phrase
    .replace(/ ?\((?:such as|e\.g\.|like|including|for example)[^()]*\)|,? (?:such as|including|like) .*$/g, "")
    .replace(/["“”]|(?<!\w)'|'(?!\w)/g, "")
    .replace(/\b(health|hygiene|beauty) (?:and|&) /, "$1, ")
    .split(/,? (?:and|or|&) |, /)
    .map((name) => name.trim().replace(/^(all|any|the) /, ""));
  const forms = names.flatMap((name) => kindOf(name, covers) ?? []);
  return forms.length === names.length ? forms : [];
}

function listedUnderRefusal(sentence: Sentence, gist: string): RuleForm[] {
  const intro = (sentence.leadIn ?? sentence.headings.at(-1) ?? "").toLowerCase();
  const { rest } = withoutFaultException(
    intro.replace(/\b(for|due to) (health|hygiene|safety)( and \w+)? reasons,?/, ""),
  );
  const unsure = isConditional(rest) || /\b(may|might)\b(?! not be re)/.test(rest) || !isGeneral(rest);
  const general = standsForAll({ ...sentence, leadIn: undefined }, { amongExceptions: true });
  return INTRODUCES.test(rest) && !unsure && general ? kindsIn(gist, refusedIn(rest)) : [];
}

export function readExcludedGoods(sentence: Sentence): RuleForm[] {
  const { rest } = withoutFaultException(gistOf(sentence));
  const gist = rest
    .replace(/^only (regular|full).priced? items (may|can) be \w+,/, "")
    .replace(/\b(unfortunately|sorry),? /, "")
    .trim();
  if (isConditional(gist) || isNarrowed(gist) || isTakenBack(sentence)) return [];
  const [, intro = "", named] = /^([^:]+): (.+)$/.exec(gist) ?? [];
  if (named) return listedUnderRefusal({ ...sentence, leadIn: intro }, named);
  const phrase = AFTER_SUBJECT.exec(gist)?.[1] ?? BEFORE_OBJECT.exec(gist)?.[1];
  if (!phrase) return sentence.isItem ? listedUnderRefusal(sentence, gist) : [];
  const kinds = /^all (sales|purchases)$/.test(phrase)
    ? undefined
    : kindsIn(phrase, refusedIn(gist.replace(phrase, "")));
  if (!kinds)
    return standsForAll(sentence) && /\bfinal\b/.test(gist) ? [{ kind: "final_sale", goods: "everything" }] : [];
  // A heading that names the same goods does not narrow them further.
  const headings = sentence.headings.map((heading) =>
    heading.replace(/\p{L}+/gu, (word) => (phrase.includes(word.toLowerCase().replace(/s$/, "")) ? "" : word)),
  );
  return standsForAll({ ...sentence, headings }, { amongExceptions: true }) ? kinds : [];
}
