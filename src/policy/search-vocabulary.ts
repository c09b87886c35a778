import { wordSet } from "../base/words.ts";

/**
 * What a word does in a question. A `topic` is one of the broad things that a policy covers, a `subject` is the
 * particular thing asked about, and an `aspect` (how long, how much) only helps to choose between sections.
 */
export type Role = "topic" | "subject" | "aspect";

export interface Concept {
  role: Role;
  /** Ways to say it. Each also stands for its inflections, and pronouns inside a phrase are passed over. */
  phrases: string[];
}

function concept(role: Role, phrases: string): Concept {
  return { role, phrases: phrases.split(/,\s*/) };
}

export const CONCEPTS: Record<string, Concept> = {
  refund: concept("topic", "refund, money back, reimburse, repay, pay back, paid back, cash back"),
  return: concept(
    "topic",
    "return, returnable, send back, sent back, ship back, post back, mail back, take back, bring back, give back",
  ),
  exchange: concept(
    "topic",
    "exchange, swap, trade, switch, replace, different size, another size, other size, bigger, smaller, larger",
  ),
  shipping: concept(
    "topic",
    "shipping, shipment, postage, courier, carrier, freight, dispatch, delivery charge, delivery fee, delivery cost",
  ),
  cancel: concept("topic", "cancel, cancellation, call off, unsubscribe"),
  change: concept("topic", "change, amend, modify, edit, update"),
  window: concept(
    "aspect",
    "how long, how soon, how late, time limit, time frame, timeframe, too late, deadline, window, period, within, day, week, month, hour, when, until",
  ),
  cost: concept("aspect", "cost, fee, charge, pay, paid, free, expense, how much, responsible, deduct"),
  delivery: concept("aspect", "deliver, delivery, arrive, arrival, receive, came, turn up, show up"),
  steps: concept("aspect", "how do, how to, how can, process, procedure, step, instruction, start, initiate"),
  eligible: concept("aspect", "eligible, eligibility, qualify, allow, accept, requirement"),
  sale: concept(
    "subject",
    "sale, final sale, clearance, discount, markdown, marked down, reduced, outlet, closeout, black friday",
  ),
  defective: concept(
    "subject",
    `defective, defect, broken, broke, faulty, fault, damage, cracked, smashed, torn, ripped, flaw,
    not work, doesnt work, stopped working, fell apart, malfunction`,
  ),
  condition: concept(
    "subject",
    "condition, used, unused, worn, wore, unworn, opened, unopened, washed, tried on, like new, unsealed",
  ),
  packaging: concept("subject", "packaging, box, wrapping, tag"),
  receipt: concept("subject", "receipt, proof of purchase, invoice, packing slip"),
  wrongItem: concept(
    "subject",
    "wrong item, wrong product, wrong thing, incorrect item, incorrect product, not what ordered",
  ),
  lost: concept(
    "subject",
    `lost, missing, stolen, never arrived, never came, never received, not received, not arrive, didnt arrive,
    hasnt arrived, havent received, not delivered`,
  ),
  gift: concept("subject", "gift, present"),
  giftCard: concept("subject", "gift card, gift certificate, gift voucher"),
  storeCredit: concept("subject", "store credit, shop credit, credit note, voucher, account credit"),
  payment: concept(
    "subject",
    "payment method, method of payment, original payment, original method, card, credit card, paypal, bank",
  ),
  holiday: concept("subject", "holiday, christmas, xmas, festive, december"),
  custom: concept(
    "subject",
    "custom made, customised, customized, personalised, personalized, engraved, monogrammed, bespoke",
  ),
  warranty: concept("subject", "warranty, guarantee"),
  abroad: concept("subject", "international, abroad, overseas, another country"),
  photo: concept("subject", "photo, photograph, picture, image, video, evidence"),
  contact: concept("subject", "contact, get in touch, email, phone, customer service"),
  subscription: concept("subject", "subscription, membership, renewal, recurring"),
  priceMatch: concept("subject", "price match, match price, price adjustment, price drop, cheaper"),
  changedMind: concept(
    "aspect",
    "change mind, change of mind, dont like, dont want, unhappy, not happy, satisfied, any reason, fit, wrong size",
  ),
};

/** Words that can stand inside a phrase without changing it: "send *it* back". */
export const PASSED_OVER = wordSet(
  "i it them this these that those my your our the a an me us something item items order",
);

/** Words after which a writer names their own goods, which no policy is expected to mention. */
export const POINTING_WORDS = wordSet("my our this these those the");

/** Function words, and words so common in support that sharing one says nothing. */
export const STOP_WORDS =
  wordSet(`a about actually after again ago all already also always am an and another any anymore
  anyone anything anyway are arent as ask at available away back be because been before being both bought but buy by can
  cannot cant case could couldnt cover curious customer dear did didnt do does doesnt doing done dont during each either
  else even ever every exactly expect explain few find first for from get give go going good goods got had handle happen
  has have havent he hello help her here hey hi him his hope how however i id if ill im in info information instead into
  is isnt issue it item its ive just keep kind kindly know last let like little long look lot made make many may maybe me
  might more most much must my need never new no not now of off offer ok okay old on once one only option or order other
  our out over own package parcel please pls plz policy possible problem product provide purchase put question quick quite
  rather re really regard request right rule said same say see send sent she shop should since so some someone something
  sorry still store stuff such sure take tell than thank that thats the their them then there theres these they thing
  think this those though through time to today too took try type under up us use usually very via want was wasnt way we
  well were what whats where whether which while who whose why will with without won wonder wont work would yes yesterday
  yet you your youre able apply two three four five six seven ten thirty`);
