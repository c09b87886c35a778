import { mentions, symbols, type Token } from "./tokens.ts";

const MONEY_BACK = "(?:<amount> (?:back|refund|credit)|refund|money back|reimbursement)";
const THAT_REFUND = `(?:the|my|that|your|our) (?:[a-z]+ )?${MONEY_BACK}`;
const ALREADY = "(?:(?:have|had|has|already|only|just|kindly|guys|recently|previously) )*";
const RECOUNTS = new RegExp(
  `\\b(?:${[
    `(?:(?:thanks|thank you|thx|cheers|grateful)(?: [a-z]+){0,2} for|appreciated?) ${THAT_REFUND}`,
    `(?:you|they|team|colleague|agent) ${ALREADY}(?:refunded|reimbursed|credited)`,
    `(?:you|they|team|colleague|agent) ${ALREADY}(?:gave|given|sent|issued|processed|paid) (?:me |us )?(?:an? |the |my )?${MONEY_BACK}`,
    `(?:i|we) ${ALREADY}(?:got|received|had) (?:an? |the |my |your )?${MONEY_BACK}`,
    `(?:i|we) ${ALREADY}(?:was|were|been|got) ${ALREADY}(?:refunded|reimbursed|credited)`,
    `${THAT_REFUND}(?: (?:of|for|on|from|order|<[a-z]+>))* ${ALREADY}(?:arrived|landed|cleared|came|come|went through|gone through|showed up|(?:was|been) (?:received|paid))`,
    `(?:i|we) ${ALREADY}(?:asked for|requested|applied for) (?:an? |the |my )?(?:<amount> (?:back|refund)|refund of <amount>)`,
    "refund of <amount> received",
    "we have (?:approved|issued) a refund",
  ].join("|")})\\b`,
);
const ASKING = symbols("WANT PLEASE CAN WILL OWE IF NOT should advance");

/** "The $20 refund" is one that both sides know of, unless it is the very thing asked for. */
const KNOWN_REFUND = /\b(?:the|my|this|that|your) (?:<amount> refund|refund of <amount>)/;
const ASKS_FOR_IT =
  /\b(?:want\w*|need|like|love|prefer|demand|expect\w*|appreciate|accept|take|get|have|give|send|issue|process|approve|make|pay|do|claim\w*|request\w*|(?:ask\w*|apply\w*|go|opt|advance) for|ahead with|proceed with|owed?|entitled to)(?: (?:me|us|just|only))* $/;
const QUESTIONED = /^why (?:did|was|were|have|has) (?!.*\bnot\b).*\brefund/;

function speaksOfKnownRefund(words: string): boolean {
  const at = words.search(KNOWN_REFUND);
  if (at < 0) return false;
  return at === 0 ? !/\bplease\b/.test(words) : !ASKS_FOR_IT.test(words.slice(0, at));
}

/** "Thanks for the $20 refund" has every word of a request, and taken as one it pays the same money again. */
export function recountsRefund(tokens: readonly Token[]): boolean {
  const words = tokens.map(({ word }) => word).join(" ");
  if (speaksOfKnownRefund(words) || QUESTIONED.test(words)) return true;
  return RECOUNTS.test(words) && !mentions(tokens, ASKING) && !/\b(?:would|advance)\b/.test(words);
}
