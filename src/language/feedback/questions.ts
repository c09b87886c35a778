export const WHICH_PART =
  'Which part should change: the amount, a fact, the eligibility, the fraud check or the wording? Say, for example, "refund 90%", "that size is out of stock", "make an exception on the window", "this isn\'t fraud" or "warmer tone".';

const LONGEST_QUOTE = 80;

const HINTS: [topic: RegExp, hint: string][] = [
  [/\b(?:if|unless|until|maybe|perhaps|or)\b/i, "What should be done? Give one instruction, without conditions."],
  [/goodwill/i, 'How much goodwill? Say "add 15.00 of goodwill" or "no goodwill".'],
  [
    /shipping|postage/i,
    'Is shipping refunded? Say "refund shipping too", "shipping only" or "don\'t refund shipping".',
  ],
  [/\bfees?\b/i, 'What should the fee be? Say "a 5.00 fee", "a 10% fee" or "waive the fee".'],
  [/stock/i, 'What is the stock? Say "size L is out of stock" or "we have 3 in stock".'],
  [/deliver|arriv/i, 'What happened to the delivery? Say "it was delivered on 3 May" or "it never arrived".'],
  [/fraud|suspic/i, 'Is it fraud? Say "this isn\'t fraud" or "this looks suspicious".'],
  [/exception|window/i, 'Should a rule be set aside? Say "make an exception on the window".'],
  [
    /tone|word|say|tell|mention|apolog/i,
    'Which tone: warm, formal, brief or plain? For your own words, write "text: " and the reply.',
  ],
  [
    /refund|[\d$€£%]/i,
    'What should be refunded? Say "refund 90%" or "refund 45.00"; to refund nothing, deny the case.',
  ],
];

/** Names the words that could not be read, and shows how to say what they seem to be about. */
export function questionAbout(unread: string): string {
  const quote = unread.length > LONGEST_QUOTE ? `${unread.slice(0, LONGEST_QUOTE)}…` : unread;
  const hint = HINTS.find(([topic]) => topic.test(unread))?.[1] ?? WHICH_PART;
  return `"${quote}" was not understood, so nothing has changed. ${hint}`;
}
