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
  ].join("|")})\\b`,
);
const ASKING = symbols("WANT PLEASE CAN WILL OWE IF NOT should advance");

/** "Thanks for the $20 refund" has every word of a request, and taken as one it pays the same money again. */
export function recountsRefund(tokens: readonly Token[]): boolean {
  const asks = mentions(tokens, ASKING) || tokens.some(({ word }) => /\b(?:would|advance)\b/.test(word));
  return !asks && RECOUNTS.test(tokens.map(({ word }) => word).join(" "));
}
