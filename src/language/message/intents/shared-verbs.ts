import { outlineOf, symbols, type Token } from "./tokens.ts";

const VERBS = symbols("REFUND RETURN CANCEL WHERE");
const ID = "(?:ORDER )?(?:order|reference)";
const SUM_ON_AN_ORDER = `AMOUNT (?:BACK )?(?:on|for|from) (?:MY )?${ID}`;
const ORDER_WITH_A_SUM = `${ID} (?:for |: )?AMOUNT`;

/** What stands after a verb, and what must follow the "and" for the verb to be meant again. */
const LISTS: [before: RegExp, after: RegExp][] = [
  [new RegExp(`^REFUND (?:ME |of )?${SUM_ON_AN_ORDER}$`), new RegExp(`^(?:also |ANOTHER )?${SUM_ON_AN_ORDER}`)],
  [new RegExp(`^REFUND ${ORDER_WITH_A_SUM}$`), new RegExp(`^${ORDER_WITH_A_SUM}`)],
  [/^CANCEL (?!.*SUBSCRIPTION)/, /^(?:also )?(?:MY |THE )?SUBSCRIPTION/],
  [/^CANCEL (?!.*(?:ORDER|order)).*SUBSCRIPTION/, /^(?:also )?(?:MY |THE )?(?:ORDER|order)/],
  [
    /^(?:CANCEL|RETURN|WHERE BE) (?:both )?(?:MY )?(?:ORDER )?order$/,
    /^(?:ORDER )?order(?: PLEASE| THANKS)?(?: [.?,]| and|$)/,
  ],
];

/**
 * In "refund $30 on A-1 and $20 on A-2" one verb makes two requests. Gives the words up to and including that verb,
 * which the second request needs whole: "I was going to cancel" must not become "cancel".
 */
export function sharedLead(part: readonly Token[], following: readonly Token[]): Token[] | undefined {
  const verb = part.findLastIndex(({ symbol }) => VERBS.has(symbol));
  if (verb < 0 || part.some(({ symbol }) => symbol === "NOT")) return undefined;
  const before = withIds(part.slice(verb)).replace(/ ,$/, "");
  const after = withIds(following);
  if (!LISTS.some((list) => list[0].test(before) && list[1].test(after))) return undefined;
  const end = verb + (part[verb]?.symbol === "WHERE" ? 2 : 1);
  return part.slice(0, end).filter(({ span, symbol }) => !span && symbol !== "and" && symbol !== ",");
}

/** The symbols, with an id told apart from the word "order". */
function withIds(tokens: readonly Token[]): string {
  return outlineOf(
    tokens.map(({ symbol, span }) => ({
      symbol: span?.kind === "order" || span?.kind === "reference" ? span.kind : symbol,
    })),
  );
}
