import { unique } from "../../base/lists.ts";
import type { Condition } from "../../shop/vocabulary.ts";
import type { FormOf, RuleForm } from "../rule-forms/schema.ts";
import { conditionsIn } from "./readers/condition.ts";
import { refusalOver } from "./readers/goods.ts";
import { A_STATE, goodsWordsIn, namesIn, tagFor } from "./readers/kinds.ts";
import { CREDIT } from "./readers/money.ts";
import { clausesOf, FAULT, gistOf, isAbout, isGeneral, isNarrowed, withoutFaultException } from "./readers/scope.ts";
import { ABOUT_PROCESSING, EXCEPTION, FULL_PRICE, isOtherDeadline, LEGAL_RIGHT, spansOf } from "./readers/window.ts";
import type { Sentence } from "./sentences.ts";
import { isMainWindow } from "./settle-windows.ts";
import { goodsSingledOut } from "./singled-out.ts";

type Person = FormOf<"person">;
type Limit = "refusal" | "charge" | "credit" | "deadline" | "condition" | "exception";

const OF_RETURNS =
  /return|refund|exchang|cancel|sen[dt]\w* (\w+ ){0,3}back|take\w* (\w+ )?back|withdraw|\bfinal\b|restock/;
const REFUSES =
  /\b(not|cannot|no|never|unable to)\b( \S+){0,5}? (return|refund|exchang|cancel|accept|eligible|qualify|back\b)|\b(returns?|refunds?|exchanges?)\b.*\b(not|cannot)\b.*\b(available|possible|allowed|offered|permitted|given|issued|apply)|\bnon[- ]?(return|refund|exchang)|\b(are|is|all|as|considered) (sales? )?final\b|\bfinal sale|\b(ineligible|excluded|exempt from (being )?ret)|\bonly\b.*\b(returned|exchanged|refunded|eligible|exchanges?|replace)\b|\b(exchanges?|exchanged|replacement)\b.*\bonly\b|\bcase.by.case\b|\b(outside|not (apply to|extend to|covered by)) (our|this|the) (returns?|refund|policy|guarantee)|\b(policy|guarantee) does not (apply|extend|cover)/;
const CHARGES =
  /\b(re-?stocking|handling|processing|cancellation|return|collection|pick-?up) (fee|charge)|\bfee of\b|\bdeduct\w*|\bpartial(ly)? refund|\d ?%.*\b(refund|fee)|\brefund.*\d ?%|\b(reduced|pro-?rated) refund/;
const NO_CHARGE =
  /\b(no|never|not|without)\b( \S+){0,4} (fees?|charges?|charged)\b|\b100 ?%|\bbonus\b|\bif you receive a refund, the cost of return shipping/;
const RATIONS =
  /(?<!not )\b(limited to|capped at|at most|a (maximum|limit) of|per (year|month|customer|household))\b(?!.*\bdays\b)/;
const AS_NEW = /\b(unopened|sealed|unused|unworn|unwashed|signs of (wear|use))\b/;
/** Demands that are met by asking through Redress, or are checked when the parcel is opened. */
const PROCEDURE =
  /\b(receipt|proof|authori[sz]\w+|rma|approval|(first|prior) request\w*|requesting|contacting|packaging|tags?|labels?|serial|manufacturer|tracking|trackable|address|these (requirements|conditions|criteria)|this policy|abuse|fraud\w*|reserves? the right|statutory|legal rights|responsible|liable|guarantee that|slip|returns? form|original payment|hesitate|returns at our|have not received|c\.?o\.?d)\b/;
const OF_SHIPPING = /\b(shipping|delivery|postage|handling|customs|dut(y|ies)|wrap\w*)\b/;
const POINTS_AT_A_LIST = /:$|\b(following|below)\b|^(several|some|certain) (\w+ ){0,2}(items|goods|products)\b[^,(]*$/;
const ON_SALE =
  /\b(?<!final |all )(sale|discount\w*|clearance|markdown|reduced price|promotion\w*)\b|\b(marked|as) final sale|\bfinal sale (items|products)/;
const UNHAPPY = /\b(if|should) [^,]*\bnot\b[^,]*,/;

const NO_CASH = /\b(no|not|cannot)\b( \w+){0,2} (cash |monetary )?refunds?\b|\brefunds cannot be issued/;
const MOST_GOODS = 20;

/** The tags of the goods that are refused outright. */
const tagsOf = (forms: readonly RuleForm[]): string[] =>
  forms.flatMap((form) => (form.kind === "excluded" ? (form.tags ?? [form.goods]) : []));

/** The rules that carry out each kind of limit. */
const CARRIED_OUT_BY: Record<Limit, RuleForm["kind"][]> = {
  refusal: [
    "window",
    "final_sale",
    "excluded",
    "condition",
    "shipping",
    "return_postage",
    "refund_method",
    "cancellation",
  ],
  charge: ["fee", "condition", "shipping"],
  credit: ["refund_method"],
  deadline: [],
  condition: ["condition"],
  exception: [],
};

/** The first period in a text that a customer must keep to. */
function deadlineIn(gist: string, isKnown: (days: number) => boolean): number | undefined {
  // A range of days is an estimate of the shop's own, as is any period in a sentence on its processing.
  const isShops = (clause: string): boolean =>
    isOtherDeadline(clause) ||
    /\d ?(-|–|to) ?\d+ (business |working )?days|business days? (for|to)\b/.test(clause) ||
    (ABOUT_PROCESSING.test(gist) && !/\b(returned|returns|exchanges|must|you have)\b/.test(clause));
  const clauses = clausesOf(gist).filter((clause) => !isShops(clause));
  const periods = clauses.flatMap(spansOf).flatMap(({ values }) => values[0] ?? []);
  return periods.filter((days) => !isKnown(days)).toSorted((a, b) => a - b)[0];
}

/** "We refund only faulty goods" limits every other request. */
const onlyIfFaulty = (gist: string): boolean =>
  FAULT.test(gist) &&
  !OF_SHIPPING.test(gist) &&
  /\b(returns?|refunds?|exchanges?|replace)\b/.test(gist) &&
  /\bonly\b(?! (the|those) )|\b(are|is) not (damaged|defective|faulty)\b.*\b(not|cannot)\b/.test(gist);

/** A sentence on faulty goods or a warranty limits only claims, which a reviewer always sees. */
function isAboutClaims(gist: string, above: string): boolean {
  if (/warrant/.test(above) || (/warrant/.test(gist) && !/non-?returnable/.test(above + gist))) return true;
  if (FAULT.test(gist))
    return (
      !onlyIfFaulty(gist) &&
      !/\d.*\bfee\b.*\b(charged|appl)/.test(gist) &&
      !/\b(worn|used|washed|condition)\b/.test(gist)
    );
  return FAULT.test(above) && !/return/.test(above) && !isNarrowed(gist) && goodsWordsIn(gist).length === 0;
}

function limitsIn(sentence: Sentence, gist: string, above: string, deadline: number | undefined): Limit[] {
  const isOfGoods = ownGoods(sentence, gist).length > 0;
  const limitsItsList = isOfGoods && [REFUSES, CHARGES, CREDIT].some((pattern) => pattern.test(above));
  const isListed =
    sentence.isItem &&
    (refusalOver(sentence) !== undefined || /partial|exception|exclusion/.test(above) || limitsItsList);
  const byMeaning =
    isAbout(sentence, "refusal") &&
    (isOfGoods || /\b(not|no|cannot|never|only|keep|final|outside|exclu\w+)\b/.test(gist));
  // Days beside a kind of goods are its window, unless the section is about getting it to the customer.
  const isOwnPeriod =
    deadline !== undefined &&
    (isOfGoods || isAbout(sentence, "window")) &&
    !/ship|deliver|dispatch|production/.test(above);
  const context = [gist, above, ...sentence.headings].join(" ").toLowerCase();
  // Under no heading, the subject is that of the whole page.
  const isOwnCharge = sentence.headings.length === 0 && CHARGES.test(gist);
  if (!isListed && !byMeaning && !isOwnPeriod && !isOwnCharge && !OF_RETURNS.test(context)) return [];
  const isProcedure =
    !isOfGoods &&
    (PROCEDURE.test(gist) ||
      OF_SHIPPING.test(gist) ||
      (ABOUT_PROCESSING.test(gist.replace(/^we will/, "")) && !/\b(not accepted|cannot be returned)\b/.test(gist))) &&
    !isNarrowed(gist.replace("discretion", ""));
  const namesSomething =
    isOfGoods || /\b(items?|products?|orders?|purchases?|goods|merchandise|anything|sales?)\b/.test(gist);
  const isPlainItem = isListed && namesSomething && !/\b(can|may|please|contact)\b|@/.test(gist);
  const demandsOfGoods =
    goodsWordsIn(/^(.*) must be returned\b(?!.*(\d|\bbox|packaging|tags))/.exec(gist)?.[1] ?? "", sentence).length > 0;
  const found: Record<Limit, boolean> = {
    refusal: ((isPlainItem || byMeaning || REFUSES.test(gist)) && !isProcedure) || onlyIfFaulty(gist),
    charge:
      (CHARGES.test(gist) || (isAbout(sentence, "fee") && /[$€£%]/.test(gist) && !/\bfree\b|track/.test(gist))) &&
      !NO_CHARGE.test(gist) &&
      !/\bwithout (\w+ )?(tags|packaging|receipt)/.test(gist),
    credit:
      CREDIT.test(gist) &&
      /\bonly\b|\bwill\b|\bfor\b|\b(are|is) (refunded|issued)/.test(gist) &&
      !/\b(or|choose|prefer|expire\w*|valid)\b/.test(gist.replace(/exchange or|or exchange/, "")),
    deadline:
      deadline !== undefined &&
      (OF_RETURNS.test(gist) || isOwnPeriod || /\b(must|have|notif\w+)\b/.test(gist) || /window/.test(above)),
    condition: AS_NEW.test(gist) && /\b(must|only|if|provided|need|refus\w+|reject\w*)\b/.test(gist),
    exception:
      (EXCEPTION.test(gist) || FULL_PRICE.test(gist) || RATIONS.test(gist) || demandsOfGoods) &&
      OF_RETURNS.test(gist) &&
      !isProcedure,
  };
  return (Object.keys(found) as Limit[]).filter((limit) => found[limit]);
}

/** The goods that a sentence rules on: its subject, or known goods where a verb or a list puts them. */
function ownGoods(sentence: Sentence, gist: string): string[] {
  const [subject = ""] = /^(if|when|once|we|you|please|to|in)\b/.test(gist)
    ? []
    : gist.split(/ (?:are|is|cannot|can|may|must|will|do|have|has|that|which)\b|[:(|]/);
  const named = namesIn(subject).flatMap((name) =>
    isGeneral(name, sentence) ? [] : (tagFor(name.replace(A_STATE, "").trim()) ?? []),
  );
  const rest = gist.replace(CREDIT, "").replace(/\bgift (credit|certificate|receipt|giver)/g, "");
  const objects =
    rest.match(
      /(?:\b(?:on|for|of|returns?|returning|exchange|accept|back|including|as|like|except|excluding|your)\b|[:(]).*/,
    )?.[0] ?? "";
  const known = goodsWordsIn(`${subject} ${objects}`, sentence);
  return unique([...known, ...named.filter((name) => !known.some((word) => name.includes(word)))]);
}

function conditionsTouched(gist: string): Condition[] | undefined {
  if (/\b(unopened|sealed|seal|opened|open.box|unsealed)\b/.test(gist) && !/\bunopened (\w+ )?(are|cannot)/.test(gist))
    return ["opened", "used", "damaged"];
  const isWorn =
    conditionsIn(gist).length > 0 ||
    /\b(unused|unworn|unwashed|wear|signs of use|stain\w*|soiled|odou?rs?|diminished|(original|new|resal\w+) condition)\b/.test(
      gist,
    );
  return isWorn ? ["used", "damaged"] : undefined;
}

function requestsTouched(gist: string, above: string): Person["requests"] {
  // What follows "but" is the way out that the shop offers, and limits nothing.
  const limited = gist.replace(/, but (of course )?you (are welcome|can|may)\b.*/, "");
  const own = OF_RETURNS.test(limited) ? limited : above;
  if (/cancel/.test(own) && !/return|exchang/.test(own)) return ["cancel_order"];
  const ofExchanges =
    /exchang|replace/.test(own) &&
    !/return|refund|final|credit|\bexchanged\b.*\bonly|exchange only|only be exchanged|for (an )?exchange/.test(own);
  return ofExchanges ? ["exchange"] : ["return", "exchange", "refund"];
}

/**
 * The requests that a person must decide because a sentence limits them, and neither its own `rules` nor
 * `all` those of the policy carry that out. What cannot be told from a request, such as a country, narrows nothing, so a person then sees them all.
 */
export function unmetLimit(
  sentence: Sentence,
  rules: readonly RuleForm[],
  all: readonly RuleForm[],
): Person | undefined {
  const gist = withoutFaultException(gistOf(sentence)).rest.replace(UNHAPPY, "");
  const leadIn = withoutFaultException(gistOf({ ...sentence, plain: sentence.leadIn ?? "" })).rest;
  const above = `${sentence.headings.at(-1)?.toLowerCase() ?? ""} ${leadIn}`;
  const window = all.find(isMainWindow);
  if (gist.endsWith("?") || isAboutClaims(gist, above)) return undefined;
  const deadline = deadlineIn(gist, (days) => rules.some((form) => form.kind === "window" && form.days === days));
  const scope = (rules.length > 0 && EXCEPTION.exec(gist)?.[1]) || gist;
  // What stands in brackets beside excluded goods is an example or a reason.
  const named = ownGoods(sentence, tagsOf(rules).length > 0 ? scope.replace(/ ?\([^()]*\)$/, "") : scope);
  const requests = requestsTouched(gist, above);
  const isCancelling = requests.includes("cancel_order");
  const unruled = named.filter(
    (word) => !tagsOf(all).includes(word) && !tagsOf(rules).some((tag) => tag.includes(word)),
  );

  const isMet = (limit: Limit): boolean => {
    if (limit === "deadline")
      return (
        !isCancelling &&
        window !== undefined &&
        ((deadline ?? 0) >= window.days || LEGAL_RIGHT.test(`${gist} ${above}`))
      );
    if (limit === "refusal" && onlyIfFaulty(gist)) return rules.some(({ kind }) => kind !== "condition");
    if (limit === "refusal" && named.length > 0 && !rules.some(({ kind }) => kind === "window"))
      return unruled.length === 0;
    if (
      limit === "refusal" &&
      NO_CASH.test(gist) &&
      all.some((form) => form.kind === "refund_method" && form.method === "store_credit")
    )
      return true;
    return rules.some(({ kind }) => CARRIED_OUT_BY[limit].includes(kind));
  };
  const limits = limitsIn(sentence, gist, above, deadline).filter((limit) => !isMet(limit));
  const quote = sentence.text.slice(0, 2000);
  if (limits.length === 0) {
    // The sentence was not understood, so no condition or date narrows its safeguard.
    const goods = goodsSingledOut(sentence, gist, rules, tagsOf(all)).slice(0, MOST_GOODS);
    return goods.length > 0 ? { kind: "person", requests, goods, from: "delivery", quote } : undefined;
  }
  if (named.length === 0 && POINTS_AT_A_LIST.test(gist) && deadline === undefined) return undefined;

  const own = limits.join() === "refusal" ? unruled : named;
  const goods = (own.length > 0 ? own : goodsWordsIn(above, sentence)).slice(0, MOST_GOODS);
  const isLate = /\b(after|more than|beyond|past|later than|outside)\b[^,]{0,12}\d/.test(gist);
  const afterDays =
    (isLate || limits.join() === "deadline") && !isCancelling && Number.isInteger(deadline) ? deadline : undefined;
  // The window's own rule refuses a later request, or sends it to a person.
  const isPastWindow =
    /\b(after|outside|beyond|past) (that|this|the (return )?(window|period))/.test(gist) ||
    (window !== undefined &&
      !isCancelling &&
      (afterDays ?? (limits.join() === "credit" ? (deadline ?? 0) - 1 : 0)) >= window.days);
  const conditions =
    limits.includes("deadline") || (goods.length > 1 && own !== named) ? undefined : conditionsTouched(scope);
  const isDecided = (condition: Condition): boolean =>
    all.some((form) => form.kind === "condition" && form.condition === condition && form.outcome !== "refund");
  const isSaleDecided =
    own.length === 0 &&
    (FULL_PRICE.test(gist) || ON_SALE.test(gist)) &&
    all.some((form) => form.kind === "final_sale" && form.goods === "discounted");
  if (isPastWindow || isSaleDecided || conditions?.every(isDecided)) return undefined;
  const startsAtDelivery =
    /deliver|receiv|receipt|arriv/.test(gist) || (window?.from === "delivery" && !/purchase|order/.test(gist));
  return {
    kind: "person",
    requests,
    goods: goods.length > 0 ? goods : undefined,
    onSale: FULL_PRICE.test(gist) || ON_SALE.test(`${scope} ${own.length > 0 ? "" : above}`) || undefined,
    conditions,
    afterDays,
    from: startsAtDelivery ? "delivery" : "purchase",
    quote,
  };
}
