import { symbols, type Token } from "./tokens.ts";

const TOPICS = symbols(
  "SUBSCRIPTION REFUND ADDRESS EMAIL PHONE PASSWORD ACCOUNT NEWSLETTER ELSEWHERE CARD PROMO ORDER GOODS",
);
const NEEDS_OBJECT = symbols(
  "CANCEL CANCELLED CHANGE CHANGED STOP WHERE STATUS SHIPPED CHECK TRACK ARRIVE ARRIVED RECEIVED",
);
const NOT_GOODS = symbols("PROMO PASSWORD CARD ACCOUNT");
const PRONOUNS = symbols("it THIS them");
const ENDINGS = symbols(". ? , PLEASE FILLER NOW THANKS to");

/** The thing that a later "it" would stand for: the first that the clause names. */
export function topicOf(tokens: readonly Token[]): Token | undefined {
  const topics = tokens.filter(({ symbol }) => TOPICS.has(symbol));
  return topics.find(({ symbol }) => symbol === "SUBSCRIPTION") ?? topics[0];
}

/** Reads "I have a subscription. Please cancel it" as "please cancel subscription". */
export function withAntecedent(tokens: readonly Token[], topic: Token | undefined): readonly Token[] {
  if (!topic || topicOf(tokens)) return tokens;
  const verb = tokens.findIndex(({ symbol }) => NEEDS_OBJECT.has(symbol));
  const stand: Token = { word: topic.word, symbol: topic.symbol, start: topic.start, end: topic.end };
  // "A new one" is a replacement only when the thing in question is goods.
  const one = NOT_GOODS.has(topic.symbol) ? tokens.findIndex(({ word }) => word === "one") : -1;
  if (one >= 0) return tokens.with(one, stand);
  if (verb < 0) return tokens;
  const pronoun = tokens.findIndex(({ symbol }, at) => PRONOUNS.has(symbol) && Math.abs(at - verb) <= 3);
  if (pronoun >= 0) return tokens.with(pronoun, stand);
  return ENDINGS.has(tokens[verb + 1]?.symbol ?? ".") ? tokens.toSpliced(verb + 1, 0, stand) : tokens;
}
