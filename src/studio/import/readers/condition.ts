import type { Condition } from "../../../shop/vocabulary.ts";
import { figuresIn } from "../../check/figures.ts";
import type { RuleForm } from "../../rule-forms/schema.ts";
import type { Sentence } from "../sentences.ts";
import { gistOf, isGeneral, isNarrowed, isTakenBack, standsForAll, withoutFaultException } from "./scope.ts";
import { readWindow } from "./window.ts";

const REQUIRES = /^(.*?)\b(?:must|needs? to|ha(?:s|ve) to|should) (?:be|remain|come back) (.*)$/;
const AS_NEW = /\b(unused|unworn|(?<!\ba )new)\b/;
const AS_IT_CAME = /\b(original|same|resal\w+|resell\w+) condition|\bcondition (in )?(which|that)\b/;
const NOT_OPENED = /\b(unopened|sealed)\b/;
const STATE = "(?:opened|used|worn|washed)";
const STATES = `(${STATE}(?:(?:,? (?:or|and) |, )${STATE})*)`;
const GOODS = "(?:items?|products?|goods|merchandise)";
const SUBJECT = `(?:${STATES} ${GOODS}|${GOODS} that (?:have|has) been ${STATES})`;
const REFUSED = new RegExp(
  `^${SUBJECT} (?:(?:cannot|will not) be (?:returned|accepted|refunded)|(?:are|is) not (?:eligible for|accepted|returnable))(?: (?:or|for|a|returns?|refund(?:s|ed)?|exchange[sd]?))*$|^we (?:cannot|do not) (?:accept|take back) ${SUBJECT}$`,
);
const TIER = new RegExp(
  `^${SUBJECT} (?:are|is|will be) refunded at \\S+(?: percent)?(?: of .*)?$|^${SUBJECT} (?:will )?(?:receives?|gets?) an? \\S+ refund$`,
);

/** The conditions that words such as "opened or worn" name. */
export function conditionsIn(words: string): Condition[] {
  return [
    ...(/\bopen(ed|.box)\b/.test(words) ? (["opened"] as const) : []),
    ...(/\b(used|worn|washed)\b/.test(words) ? (["used"] as const) : []),
  ];
}

const ruling = (conditions: Condition[], outcome: "refuse" | "person"): RuleForm[] =>
  conditions.map((condition) => ({ kind: "condition", condition, outcome }));

/** "Must be unused" does not say who did the damage, and goods damaged on the way are the shop's to put right. */
const DAMAGED = ruling(["damaged"], "person");

function requirementIn(sentence: Sentence, gist: string): RuleForm[] {
  const whole =
    sentence.isItem && /(must|should|to)( be)?:$/.test(sentence.leadIn ?? "") ? `items must be ${gist}` : gist;
  const [, subject = "", demand = ""] = REQUIRES.exec(whole) ?? [];
  const aboutGoods = /\b(items?|products?|goods|merchandise|returns?|it|they|everything)\b/.test(subject);
  if (
    !aboutGoods ||
    !isGeneral(subject) ||
    /\b(sale|full refund|exchanges?|if)\b/.test(subject.replace(/returns? (or|and) exchanges?/, ""))
  )
    return [];
  if (/\b(full refund|unless|except|otherwise|if|or (gently|lightly|used|opened))\b/.test(demand)) return [];
  if (
    NOT_OPENED.test(demand) &&
    !/\bor (unopened|sealed)|(unopened|sealed) or\b|sealed (box|bag|package|envelope)/.test(demand)
  )
    return [...ruling(["opened", "used"], "refuse"), ...DAMAGED];
  if (AS_NEW.test(demand.replace(/like.new/, ""))) return [...ruling(["used"], "refuse"), ...DAMAGED];
  // Whether a used item is still "in its original condition" is a matter of judgement.
  return AS_IT_CAME.test(demand) || /like.new/.test(demand) ? ruling(["used", "damaged"], "person") : [];
}

export function readCondition(sentence: Sentence): RuleForm[] {
  const gist = withoutFaultException(gistOf(sentence)).rest;
  if (isNarrowed(gist) || isTakenBack(sentence)) return [];
  if (REFUSED.test(gist) && standsForAll(sentence, { amongExceptions: true }))
    return ruling(conditionsIn(gist), "refuse");
  if (!standsForAll(sentence)) return [];
  const percent = figuresIn(gist).find(({ kind }) => kind === "percent")?.values[0];
  if (TIER.test(gist) && percent && percent <= 100 && isGeneral(gist.replace(/^.*(%|percent)| price| value/g, "")))
    return conditionsIn(gist).map((condition) => ({ kind: "condition", condition, outcome: "refund", percent }));
  // A window for "unopened items" must not approve the others, of which it says nothing.
  if (readWindow(sentence).some(({ tag }) => !tag) && (NOT_OPENED.test(gist) || AS_NEW.test(gist)))
    return ruling([...(NOT_OPENED.test(gist) ? (["opened"] as const) : []), "used", "damaged"], "person");
  return requirementIn(sentence, gist);
}

/** Whether a sentence leaves room for goods that are not as new, at a price. */
export function allowsWornGoods(sentence: Sentence): boolean {
  const gist = `${sentence.leadIn ?? ""} ${sentence.plain}`.toLowerCase();
  return (
    /\b(partial\w*|reduc\w+|deduct\w*|diminish\w*|fee|discretion)\b/.test(gist) &&
    /\b(condition|used|worn|opened|wear|value|handling)\b/.test(gist)
  );
}
