import { figuresIn } from "../../check/figures.ts";
import type { RuleForm } from "../../rule-forms/schema.ts";
import { currenciesIn } from "../currency.ts";
import type { Sentence } from "../sentences.ts";
import { conditionsIn } from "./condition.ts";
import {
  FAULT,
  gistOf,
  HEDGE,
  isConditional,
  isGeneral,
  isNarrowed,
  isTakenBack,
  standsForAll,
  withoutFaultException,
} from "./scope.ts";

const FEE_WORDS =
  /\b(subject|deduct\w*|incur\w*|flat|cover|taken|minus|less|amount|price|value|total|prepaid|carr(y|ies)|open(ed|.box)|used|worn|comes? off)\b/g;

function holdsForAll(sentence: Sentence, gist: string): boolean {
  return standsForAll(sentence) && !isNarrowed(gist) && !isTakenBack(sentence) && !FAULT.test(gist);
}

export function readFee(sentence: Sentence, currency: string): RuleForm[] {
  const gist = withoutFaultException(gistOf(sentence)).rest;
  const [figure, ...others] = figuresIn(gist);
  const size = figure?.values[0];
  const restocking = /\bre-?stocking (fee|charge)/.test(gist);
  const label =
    /\b(return (shipping|label|postage)|(shipping|prepaid) label)/.test(gist) && /deduct|taken|comes? off/.test(gist);
  if (
    !figure ||
    !size ||
    others.some(({ values }) => values[0] !== size) ||
    restocking === label ||
    !holdsForAll(sentence, gist)
  )
    return [];
  if (
    isConditional(gist) ||
    HEDGE.test(gist) ||
    /\b(no|not|sale|per|each item|exchanges?|cancel\w*|credit)\b/.test(gist)
  )
    return [];
  if (!isGeneral(gist.replace(FEE_WORDS, "").replace("re-stocking", ""))) return [];
  const named = conditionsIn(gist);
  if (named.length === 0 && /\bun(opened|used|worn)\b/.test(gist)) return [];
  const base = {
    kind: "fee",
    purpose: restocking ? "restocking" : "return_label",
    conditions: named.length > 0 ? named : undefined,
  } as const;
  if (figure.kind === "percent") return size <= 100 ? [{ ...base, percent: size }] : [];
  return figure.kind === "money" && currenciesIn(figure.text).includes(currency)
    ? [{ ...base, amount: String(size) }]
    : [];
}

const CHARGE =
  "(?:(?:the|your|all|any) )?(?:(?:original|initial|outbound|standard) )?(?:shipping|delivery|postage)(?: (?:and|&) handling)?(?: (?:costs?|charges?|fees?))?";
const KEPT = new RegExp(
  `^${CHARGE} (?:(?:is|are) (?:non-?refundable|not refund(?:able|ed))|(?:will not|cannot) be refunded)$|^we (?:do not|cannot) refund ${CHARGE}$`,
);
const GIVEN_BACK = new RegExp(
  `^we (?:will )?(?:also )?refund [a-z ]*,? including ${CHARGE}$|^${CHARGE} (?:is|are|will be) (?:also )?refunded(?: too| in full)?$`,
);

export function readShipping(sentence: Sentence): RuleForm[] {
  const { rest, exceptsFaults } = withoutFaultException(gistOf(sentence));
  if (!holdsForAll(sentence, rest) || sentence.headings.some((heading) => /cancel/i.test(heading))) return [];
  if (rest.split(/, and |; /).some((clause) => KEPT.test(clause)) && !isConditional(rest))
    return [{ kind: "shipping", refunded: exceptsFaults ? "if_faulty" : "never" }];
  return GIVEN_BACK.test(rest) && !/return (shipping|postage)/.test(rest) && isGeneral(rest)
    ? [{ kind: "shipping", refunded: "always" }]
    : [];
}

const POSTAGE =
  /\breturn (shipping|postage|shipment)|(cost|costs|postage|shipping) (of|for) (return|sending|shipping (it|the \w+) back)|own (return )?(shipping|postage)/;
const CUSTOMER_PAYS =
  /\b(you|customers?|buyers?) (are|is|will be) responsible for|\b(you|customers?|buyers?) (must |will )?(pays?|covers?)\b|\b(paid|covered|borne)( or \w+)? by (you|the (customer|buyer))|\b(your|(customer|buyer)'s) (own )?(responsibility|expense)/;
const SHOP_PAYS =
  /^(we (will )?(pay|cover)( for)? (the |all )?(cost of )?return (shipping|postage)( costs?)?|return (shipping|postage) is (always )?(free|on us)|we offer free return (shipping|postage))$/;

export function readReturnPostage(sentence: Sentence): RuleForm[] {
  const gist = withoutFaultException(gistOf(sentence)).rest;
  if (!POSTAGE.test(gist) || !holdsForAll(sentence, gist) || isConditional(gist) || HEDGE.test(gist)) return [];
  if (SHOP_PAYS.test(gist)) return [{ kind: "return_postage", paidBy: "shop" }];
  const plainly = isGeneral(gist.replace(/\b(responsib\w+|own|cover\w*|reimbursed|borne|expense|shipment)\b/g, ""));
  return CUSTOMER_PAYS.test(gist) && plainly && !/\b(not|exchanges?|sale)\b/.test(gist)
    ? [{ kind: "return_postage", paidBy: "customer" }]
    : [];
}

const ORIGINAL =
  /\b(original|same) (payment|(method|form|mode|means) of payment|card|tender)|\b(payment method|card|method of payment) (that )?(you )?(originally )?(used|paid with)/;
const CREDIT = /\b(store|shop|merchandise) credit\b/;
const ONLY_CREDIT =
  /^(?:all )?(?:refunds|returns) (?:are|will be) (?:only )?(?:issued|given|made|refunded|provided|accepted) (?:only )?(?:as|in|for|in the form of) \w+ credit(?: only)?$|^we (?:only (?:offer|issue|give) \w+ credit|(?:offer|issue|give) \w+ credit only)(?: (?:for|on) returns)?$|^we do not (?:offer|give|issue) (?:cash )?refunds[,;] only \w+ credit$/;
const ON_APPROVAL = /^(if|once|when|after) [^,]*\b(approved|accepted|received?|inspect\w*)\b[^,]*,/;

export function readRefundMethod(sentence: Sentence): RuleForm[] {
  const whole = gistOf(sentence);
  const gist = whole
    .replace(ON_APPROVAL, "")
    .replace(/\bwithin .*/, "")
    .trim();
  if (!holdsForAll(sentence, whole) || sentence.headings.some((heading) => /cancel/i.test(heading))) return [];
  if (CREDIT.test(whole)) return ONLY_CREDIT.test(gist) ? [{ kind: "refund_method", method: "store_credit" }] : [];
  const unsure = isConditional(gist) || /\b(not|cannot|may|gift|cancel\w*|choose|choice)\b/.test(gist);
  return ORIGINAL.test(gist) && /refund|credit/.test(gist) && !unsure
    ? [{ kind: "refund_method", method: "original" }]
    : [];
}

const SHIPS =
  "(?:it|they|your order|the order) (?:ships?|(?:is|are|has|have|has been|have been) (?:shipped|d[ie]spatched|sent))";
const UNTIL_SHIPPED = new RegExp(
  `^(?:you (?:can|may) cancel (?:your|an|any) order|(?:an order|orders) (?:can|may)(?: only)? be cancell?ed)(?: (?:for a full refund|free of charge|for free|(?:at )?any ?time))* (?:(?:before|until|up until) (?:${SHIPS}|shipping|shipment|d[ie]spatch)|(?:if|as long as) it has not (?:yet )?(?:been )?(?:shipped|d[ie]spatched)(?: yet)?)(?: for a full refund)?$`,
);
const NEVER =
  /^(?:an order|orders) cannot be (?:changed or )?cancell?ed(?: or \w+)? (?:once|after) (?:(?:it|they) (?:is|are|has been|have been) )?placed$/;

export function readCancellation(sentence: Sentence): RuleForm[] {
  const gist = gistOf(sentence);
  if (!holdsForAll(sentence, gist)) return [];
  if (UNTIL_SHIPPED.test(gist)) return [{ kind: "cancellation", until: "shipping" }];
  return NEVER.test(gist) ? [{ kind: "cancellation", until: "never" }] : [];
}
