const FIGURES = /https?:\/\/\S*[^\s.,)]|[^\s@]+@[^\s@]*[^\s@.,)]|[$€£¥₹]?[\w#-]*\d(?:[\w.,-]*\w)?%?/g;
const CURRENCY_WORDS = /\b(dollars?|euros?|pounds?|percent|per cent)\b/gi;
const PROMISES =
  /\b(refund|credit|replace|exchang|cancel|approv|free|discount|coupon|voucher|gift|compensat|bonus|guarantee|promis|waiv|upgrad|keep|label|today|tomorrow|immediately|(?:has|have) been (?:refund|issu|paid|sent|process))/gi;
const MOST_GROWTH = 2;

const found = (text: string, pattern: RegExp): Set<string> =>
  new Set(text.match(pattern)?.map((token) => token.toLowerCase()));

/**
 * Why a model's wording cannot stand in for a draft. It must carry the same figures, ids and links, character for
 * character, and none of its own, and must not bring in a word that promises something.
 */
export function wordingFault(draft: string, reworded: string): string | undefined {
  if (reworded.length > draft.length * MOST_GROWTH + 200 || reworded.length * MOST_GROWTH * 2 < draft.length)
    return "its length is far from the draft's";
  const [decided, worded] = [found(draft, FIGURES), found(reworded, FIGURES)];
  const dropped = [...decided].find((figure) => !worded.has(figure));
  if (dropped) return `it leaves out ${dropped}`;
  for (const pattern of [FIGURES, CURRENCY_WORDS, PROMISES]) {
    const allowed = found(draft, pattern);
    const added = [...found(reworded, pattern)].find((token) => !allowed.has(token));
    if (added) return `it adds "${added.slice(0, 40)}"`;
  }
  return undefined;
}
