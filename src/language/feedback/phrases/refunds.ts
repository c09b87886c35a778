import type { Correction } from "../../correction.ts";
import { ask, type Meaning, needs, type Phrase, phrase } from "../phrase.ts";
import type { Said } from "../said.ts";
import { DO_NOT, IT, RATHER_THAN, SHOULD_BE, THEIR, THEY, WHO } from "./common-words.ts";

export const TO_DENY = 'To refuse the request, deny the case. Otherwise, what should be given, as in "refund 50%"?';
const WHICH_FIGURE = 'What should it be instead? Give the figure, as in "refund 90%" or "refund 45.00".';

const REFUND = `([partial|partially] refund|pay [back|out]|give [back]|offer|approve|issue|reimburse|${THEY} [only] (gets|get|should [only] get|is owed|are owed)) [${WHO}|${IT}] [back] [only] [[partial] refund (of|at)|at|for]`;
const THE_REFUND = `([${THEIR}] refund [amount|percentage]|amount|total|percentage|payout)`;
const SET = "(make|change|set|lower|raise|reduce|increase|drop|cut|bump|correct|adjust|round)";
const SET_TO = "[up|down] [from ($|%|0)] [to|at]";
const STATED = `(${REFUND}|${THE_REFUND} [only] [${SHOULD_BE}|of|should only be]|${SET} ${THE_REFUND} ${SET_TO}) [only]`;
const LOOSE = `[[${IT}] ${SHOULD_BE}|${SET} [${IT}] ${SET_TO}|go with|use] [only]`;
const BACK = "[partial] [refund|back] [only|in total|total]";
const OF_PRICE = `[of (it|price|total|order|amount|value|item price|what ${THEY} paid)]`;
const FOR_ITEM = "[(for|on|of) <item>]";
const CREDIT = "([store|shop] credit)";
const ORIGINAL = `([${THEIR}] ([original|same] [credit] card|(original|same) [payment|payment method|method|form of payment]|paypal))`;
const BY_METHOD = `[[as|in|of|to] ${CREDIT}|(to|on|onto) ${ORIGINAL}]`;
const RECIPIENT = "([gift|gift's] recipient)";

const STORE_CREDIT: Correction = { kind: "method", method: "store_credit" };

function withMethod(said: Said, meanings: Meaning[]): Meaning[] {
  if (said.uses("card", "original", "same", "paypal")) return [...meanings, { kind: "method", method: "original" }];
  return said.uses("credit") ? [...meanings, STORE_CREDIT] : meanings;
}

export function figureOf(said: Said): Meaning[] {
  const figure: Correction = said.has("money")
    ? { kind: "amount", ...said.money() }
    : { kind: "percent", percent: said.has("percent") ? said.percent() : 100, ...said.item() };
  return Number("amount" in figure ? figure.amount : figure.percent) === 0 ? ask(TO_DENY) : [figure];
}

function looseFigureOf(said: Said): Meaning[] {
  if (/^\d+$/.test(said.tokens("money")[0]?.figure ?? "")) throw said.unitless();
  return withMethod(said, [...(said.uses("refund", "back") ? [] : [{ kind: "loose" } as const]), ...figureOf(said)]);
}

function deniedFigure(said: Said): Correction | undefined {
  if (said.has("percent")) return { kind: "percent", percent: said.percent() };
  if (said.uses("full")) return { kind: "percent", percent: 100 };
  return said.tokens("money")[0]?.money ? { kind: "amount", ...said.money() } : undefined;
}

const FIGURE = `(<percent> ${OF_PRICE} ${BACK} ${FOR_ITEM}|<money> ${BACK} [[,] including shipping]) ${BY_METHOD}`;
const ANY_FIGURE = "([full] (<percent>|<money>)|full [refund|amount|price]|in full)";

/** How much goes back, and where to. */
export const REFUND_PHRASES: Phrase[] = [
  phrase(`${STATED} [full] ${FIGURE}`, (said) => withMethod(said, figureOf(said))),
  phrase(`${LOOSE} ${FIGURE}`, looseFigureOf),
  phrase(`(refund <item> at|<item> (at|gets|should get|should be [refunded at])) [only] <percent>`, figureOf),
  phrase(
    `(${REFUND} [<item>] in full|[${REFUND}|make it] full refund|${REFUND} (full|whole) (amount|price)|refund everything|fully refund [${WHO}|${IT}]) ${FOR_ITEM} ${BY_METHOD}`,
    (said) => withMethod(said, figureOf(said)),
  ),
  phrase(`[${REFUND}] <money> ${BACK} (for|of) <item>`, () =>
    ask('Is that the whole refund ("refund 20.00"), or money off an item that is kept ("20.00 back on the coat")?'),
  ),
  phrase(`${RATHER_THAN} ${ANY_FIGURE}`, (said) =>
    needs(["percent", "amount", "fee", "goodwill"], WHICH_FIGURE, deniedFigure(said)),
  ),
  phrase(
    `(${DO_NOT} ${REFUND}|no|[${THE_REFUND}|it] (should not be|is not)) ${ANY_FIGURE} [refund]|${ANY_FIGURE} is (wrong|too (much|high|low|little|generous))`,
    (said) => needs(["percent", "amount"], WHICH_FIGURE, deniedFigure(said)),
  ),
  phrase(
    `[${THE_REFUND}|${IT}] [is] too (much|high|low|little|generous)|${THE_REFUND} is wrong|wrong amount|[give] partial refund`,
    () => needs(["percent", "amount", "fee"], WHICH_FIGURE),
  ),
  phrase(
    `${SET} [${THE_REFUND}|${IT}] by ($|%|0)|(take|knock) ($|%|0) off|($|%) (more|less|off)|add ($|%|0) [more]`,
    () => ask('What should the refund come to ("refund 90%")? Or name it: "a 5.00 fee", "15.00 of goodwill".'),
  ),

  phrase(
    `[${REFUND}|${SET} [${IT}|${THE_REFUND}]|switch [${IT}]|use|do|go with|(${IT}|${THE_REFUND}) ${SHOULD_BE}|method [is]] [${RECIPIENT}] [as|in|to|with] ${CREDIT} [only] [(to|for) (${RECIPIENT}|${WHO})]|${RECIPIENT} (gets|should get) ${CREDIT}`,
    [STORE_CREDIT],
  ),
  phrase(
    `[refund|pay|send|put|${THE_REFUND} should go] [${IT}|${WHO}|money] [back] [to|on|onto] ${ORIGINAL}|[refund|pay|give] [${WHO}] [in] cash [refund]`,
    [{ kind: "method", method: "original" }],
  ),
  phrase(`(${RATHER_THAN}|no|${DO_NOT} (give|use|issue|offer) [${WHO}]) [as|in] ${CREDIT}`, () =>
    needs(["method"], 'Where should the money go? Say "refund to the original payment method".', STORE_CREDIT),
  ),
  phrase(`(${RATHER_THAN}|no) [back] [to] (cash [refund]|${ORIGINAL})`, () =>
    needs(["method"], 'Where should the money go? Say "store credit".', { kind: "method", method: "original" }),
  ),
];
