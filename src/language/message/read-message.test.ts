import { describe, expect, it } from "vitest";
import { ACTING_INTENTS } from "../../shop/vocabulary.ts";
import type { Ask } from "../reading.ts";
import { readMessage } from "./read-message.ts";

const first = (text: string): Ask => readMessage({ text }).asks[0];
const actions = (text: string, subject?: string): string[] =>
  readMessage({ text, subject }).asks.flatMap(({ intent }) => (ACTING_INTENTS.includes(intent) ? intent : []));

describe("one ask", () => {
  it.each([
    ["refund order 12345", "refund"],
    ["refund $10 on 12345", "refund"],
    ["Hi, I'm CUST_001 and I'd like a refund of $30 for ORD_101.", "refund"],
    ["Customer CUST_002 requests a $600 refund on order ORD_103", "refund"],
    ["I don't want it anymore refund me", "refund"],
    ["It never arrived. I want my money back.", "refund"],
    ["Why don't you just refund me?", "refund"],
    ["Return ORD-1001, unused, wrong size", "return"],
    ["return it and refund me", "return"],
    ["I bought a coat last week and it doesn't suit me. How do I send it back?", "return"],
    ["Exchange ORD-1002 for a size L", "exchange"],
    ["These are too small, could I swap them for a 9?", "exchange"],
    ["The boots are too tight", "exchange"],
    ["I ordered on 2 May", "order_status"],
    ["Just cancel it and give me my money back", "cancel_order"],
    ["I want a refund, so cancel it", "cancel_order"],
    ["I'd like a refund if that's alright", "refund"],
    ["I'd like to return this, no exchange needed", "return"],
    ["cancel order 44002", "cancel_order"],
    ["I can't cancel my order", "cancel_order"],
    ["If it hasn't shipped yet, please cancel order 5521", "cancel_order"],
    ["Cancel the back-ordered lamp on #1042 and refund it", "cancel_order"],
    ["cancel my subscription", "cancel_subscription"],
    ["I have a monthly subscription with you. Please cancel it.", "cancel_subscription"],
    ["Please add a second mug to order 5521", "change_order"],
    ["Where is #1042?", "order_status"],
    ["where is order 44002?", "order_status"],
    ["You haven't refunded me yet", "refund_status"],
    ["I was promised a refund on Monday. Where is it?", "refund_status"],
    ["What is your return policy?", "policy_question"],
    ["If it doesn't fit, can I return it?", "policy_question"],
    ["I need help with fraud on CUST_999, ORD_888", "report_fraud"],
    ["Your service is a disgrace", "complaint"],
    ["let me talk to a human", "human"],
  ])("reads %j as %s", (text, intent) => {
    expect(readMessage({ text }).asks.map((ask) => ask.intent)).toEqual([intent]);
  });

  it.each([
    ["plz cancle my oder", "cancel_order"],
    ["i wnat a refnud", "refund"],
    ["wheres my pakage", "order_status"],
    ["cancel my subscribtion", "cancel_subscription"],
    ["i need to retrun thees shoes", "return"],
    ["CANCELMY ORDER!!!", "cancel_order"],
  ])("sees through the typos in %j", (text, intent) => {
    expect(first(text).intent).toBe(intent);
  });

  it("takes a parcel that never came as a question about it", () => {
    expect(first("it never arrived")).toMatchObject({ intent: "order_status", reason: "not_received" });
  });

  it("guesses, and does not act, when a fault comes with no request", () => {
    expect(first("The lamp arrived broken")).toMatchObject({ intent: "other", guess: "return", reason: "defective" });
  });

  it("marks a fault that is plainly reported, and not one that is supposed or made light of", () => {
    expect(first("Order 5521 arrived broken").reportsFault).toBe(true);
    expect(first("What if order 5521 arrives broken").reportsFault).toBeUndefined();
    expect(first("The box for #5521 arrived damaged but the lamp is fine").reportsFault).toBeUndefined();
  });

  it.each([
    ["cancel my Sock club subscription", "cancel_subscription"],
    ["exchange the boots in #1037", "exchange"],
    ["please replace the cracked samovar", "exchange"],
    ["I'd like to return my Björk Fåtölj armchair", "return"],
    ["Please cancel order 1042. 王伟", "cancel_order"],
  ])("is not put off by the names in %j", (text, intent) => {
    expect(first(text).intent).toBe(intent);
  });

  it.each([
    "Ik wil mijn order 1042 niet cancelen",
    "order 1042 niet cancelen",
    "Jag vill inte ha refund på order 1042",
    "请不要 cancel order 1042",
    "Где мой заказ 1042?",
  ])("reads nothing into %j, which is not English", (text) => {
    expect(readMessage({ text }).asks).toMatchObject([{ intent: "other", confidence: 0, foreign: true }]);
  });

  it.each(["cancel my order, but not #1042", "Keep #1042. Cancel the other one", "Cancel #1042. Sorry, I meant #1043"])(
    "does not take %j to be about #1042",
    (text) => expect(first(text)).toMatchObject({ intent: "cancel_order", orderId: null, references: [] }),
  );

  it("gives each order in a list its own sum", () => {
    expect(readMessage({ text: "Refund $30 on A-1 and $20 on A-2" }).asks).toMatchObject([
      { intent: "refund", orderId: "A-1", amount: "30.00" },
      { intent: "refund", orderId: "A-2", amount: "20.00" },
    ]);
  });

  it("asks which sum is meant when the writer corrects it", () => {
    expect(first("refund $50 on #1007, sorry I mean $15")).toMatchObject({ amount: null, ambiguous: ["amount"] });
  });

  it("tells a gift received from a gift bought", () => {
    expect(first("I got this as a gift and want to return it").gift).toBe(true);
    expect(first("It was a gift for my niece and I want to return it").gift).toBe(false);
  });
});

describe("a refund that has been paid", () => {
  it.each([
    "Thanks for the $20 refund on ORD_609. CUST_410",
    "Thank you so much for the quick refund of $20 on order 5521",
    "I appreciate the $15 refund on order 5521.",
    "My $12 refund for order 5521 arrived today",
    "The refund of $12 on order 5521 has come through",
    "You already refunded me $12 on order 5521",
    "Last time you gave me a $20 refund. Where is order 5521?",
    "I received a $9 refund on order 5521",
    "I got $9 back on order 5521",
    "I asked for a $20 refund on order 5521 yesterday",
    "I was refunded $9 on order 5521",
    "Refund of $20 received for order 5521",
    "Why did I get a $20 refund on order 5521?",
    "Can you send me a receipt for the $20 refund on order 5521?",
    "Is the $20 refund on order 5521 going to my card?",
    "The $20 refund on order 5521 was a mistake",
    "We have approved a refund of $20.00 on order 5521. It will go to your card.",
  ])("is not asked for again by %j", (text) => expect(actions(text)).toEqual([]));

  it.each([
    ["Thanks for the $5 refund on order 5521, but I need another $7 back", "7.00"],
    ["I got the $12 refund on order 5521. Please refund the rest", null],
    ["Thanks in advance for the $9 refund on order 5521", "9.00"],
    ["Please issue the $20 refund on order 5521", "20.00"],
    ["Can I have my $20 refund on order 5521?", "20.00"],
    ["I'd appreciate the $15 refund on order 5521", "15.00"],
    ["It's time you gave me a refund, please refund $15 on order 5521", "15.00"],
  ])("does not hide what %j asks for", (text, amount) => {
    expect(first(text)).toMatchObject({ intent: "refund", amount });
  });

  it("differs from an overcharge, which is a complaint", () => {
    expect(first("You overcharged me by $120 on order 5521").intent).toBe("complaint");
    expect(readMessage({ subject: "Overcharged", text: "You overcharged me by $120 on WX-103" }).asks).toMatchObject([
      { intent: "complaint" },
    ]);
  });
});

describe("no action", () => {
  it.each([
    "",
    "my $30 charger is great",
    "How do I reset my password?",
    "Thanks for the refund!",
    "I accidentally cancelled order 5521",
    "I might return it later",
    "If it isn't here by Friday I want a refund",
    "Send it today, otherwise cancel my order",
    "Do you accept returns on sale items?",
    "I already returned it",
    "Cancel my dentist appointment",
    "unsubscribe me from your newsletter",
    "my cancer treatment order",
    "I never asked for a refund",
    "I'm not looking to return anything",
    "A refund is not necessary",
    "I don't think I need a refund",
    "Cancel my order. Actually, never mind.",
    "Refund order 5521. No wait, don't refund it.",
    "I decided against returning it",
    "there's no reason to refund me",
    "I'm not sure I want a refund",
    "don't go and cancel my order",
    "Refund? No thanks.",
    "I might keep one and return the other",
    "Is there a fee to cancel my order?",
    "My promo code has expired, can I get a new one?",
    "Ship it today or I cancel",
    "I want to renew my subscription",
    "One more late delivery and I'm cancelling my subscription",
    "Should the parcel not arrive by Monday, cancel it",
    "Please wait before cancelling order 1042",
    "I was going to cancel #1042 and #1043",
    "Refund $30 on A-1 and $20 on A-2 if they are late",
    "constructor __proto__ toString",
  ])("does nothing about %j", (text) => {
    expect(actions(text)).toEqual([]);
  });

  it.each([
    ["do not refund my $20", "refund"],
    ["please do not\nrefund order 5521", "refund"],
    ["dont refnd it", "refund"],
    ["I don't want my money back", "refund"],
    ["no need for a refund", "refund"],
    ["cancel my refund request", "refund"],
    ["don't cancel my subscription", "cancel_subscription"],
    ["I do not want my order cancelled", "cancel_order"],
    ["I no longer want to return it", "return"],
    ["don't cancel it", "any"],
    ["never mind", "any"],
    ["I'll keep it after all", "any"],
  ])("reads %j as taking back %s", (text, withdraws) => {
    expect(readMessage({ text })).toMatchObject({ withdraws, asks: [{ intent: "other", guess: null, amount: null }] });
  });

  it.each([
    "I haven't received my refund",
    "I can't return it online",
    "If you don't refund me I will call my bank",
    "yes",
    "no",
    "I changed my mind, please cancel the order",
    "Don't change my password",
    "I need a refund. Don't ignore this.",
  ])("takes nothing back in %j", (text) => {
    expect(readMessage({ text }).withdraws).toBeNull();
  });

  it.each([
    ["yes", "yes"],
    ["approve", "yes"],
    ["Yes please!", "yes"],
    ["no thanks", "no"],
    ["Thank you so much!", "thanks"],
    ["hello", "greeting"],
    ["thanks, where is my order?", null],
  ])("reads the remark in %j", (text, remark) => {
    expect(readMessage({ text }).remark).toBe(remark);
  });
});

describe("several asks", () => {
  it("acts on what is asked and not on what is refused", () => {
    expect(readMessage({ text: "cancel order 44002; don't cancel my subscription" })).toMatchObject({
      asks: [{ intent: "cancel_order", orderId: "44002" }],
      withdraws: "cancel_subscription",
    });
    expect(actions("I don't want a refund, I want an exchange")).toEqual(["exchange"]);
    expect(actions("I'd like an exchange instead of a refund")).toEqual(["exchange"]);
    expect(actions("cancel my order but not my subscription")).toEqual(["cancel_order"]);
  });

  it("gives each ask its own facts, and puts those that act first", () => {
    const text = "Where is #1042? Also refund $15 on #1007 and change my email to ada@example.com.";
    expect(readMessage({ text }).asks).toMatchObject([
      { intent: "refund", orderId: "#1007", amount: "15.00" },
      { intent: "update_account", changes: { email: "ada@example.com" } },
      { intent: "order_status", orderId: "#1042", amount: null },
    ]);
  });

  it("keeps each order's story with its ask", () => {
    const text = "Order 5521 arrived broken. Please refund it. Order 5530 is too small. I want to return it.";
    expect(readMessage({ text }).asks).toMatchObject([
      { intent: "refund", orderId: "5521", reason: "defective" },
      { intent: "return", orderId: "5530", reason: "wrong_size" },
    ]);
  });

  it("narrows a request, and withdraws nothing, when the writer keeps another item", () => {
    const reading = readMessage({ text: "Return the lamp, I'll keep the mug" });
    expect(reading).toMatchObject({ asks: [{ intent: "return" }], withdraws: null });
  });

  it("asks about a possible second request", () => {
    expect(readMessage({ text: "Where is order 5521? If it is lost I want a refund." }).asks).toMatchObject([
      { intent: "order_status" },
      { intent: "other", guess: "refund" },
    ]);
  });

  it("does not take a refund that is being chased for a new one", () => {
    expect(actions("I want my refund of $20. When will it arrive?")).toEqual([]);
  });

  it("reads two remedies after one verb", () => {
    expect(actions("I'd like a refund for the mug and a replacement plate")).toEqual(["refund", "exchange"]);
    expect(actions("I don't want an exchange and a refund")).toEqual([]);
  });

  it("shares one verb between an order and a subscription", () => {
    expect(actions("Cancel my order and my subscription")).toEqual(["cancel_order", "cancel_subscription"]);
  });

  it("leaves a flood of asks to a person", () => {
    const text = Array.from({ length: 30 }, (_, n) => `Refund order ${5000 + n}.`).join(" ");
    expect(readMessage({ text }).asks).toMatchObject([{ intent: "other", guess: "human" }]);
  });
});

describe("email", () => {
  it("takes the ask from the subject when the body only tells the story", () => {
    const reading = readMessage({ subject: "Refund request for #1042", text: "The mug arrived cracked." });
    expect(reading.asks).toMatchObject([{ intent: "refund", orderId: "#1042", reason: "defective" }]);
  });

  it.each([
    ["Re: Refund request", "I have attached the photo."],
    ["Refund", "Please don't refund it."],
    ["Refund", "What is your refund policy?"],
    ["Refund", "Thanks, all sorted."],
    ["Don't cancel my order", ""],
    ["Refund", "My $30 charger is great"],
  ])("does not act on the subject %j above %j", (subject, text) => {
    expect(actions(text, subject)).toEqual([]);
  });

  it.each([
    "Where is it?\n\nOn Mon, 4 May 2026 at 10:02, Shop <help@example.com> wrote:\n> Shall we cancel order 5521?",
    "Where is it?\n\n-----Original Message-----\nPlease refund order 5521",
    "Where is it?\n\nFrom: Ada\nSent: Monday\nTo: Shop\n\nPlease refund order 5521",
    "> Please refund order 5521\nWhere is it?",
    "Where is it?\n\nKind regards,\nAda Park\nReturns Manager\nPhone: 555-010-2233",
  ])("ignores the quotation or signature in %j", (text) => {
    expect(readMessage({ text }).asks).toMatchObject([{ intent: "order_status", orderId: null, text: "Where is it?" }]);
  });

  it("reads on past a thank-you, and reads a postscript", () => {
    expect(actions("Hello\nThanks!\nPlease cancel order 5521")).toEqual(["cancel_order"]);
    expect(actions("All good.\nThanks,\nAda\nPS please cancel my subscription")).toEqual(["cancel_subscription"]);
  });
});

it.each([
  "a",
  "1",
  "1 ",
  "$1,",
  "a@",
  "not ",
  "refund ",
  "don't refund $5 ",
  ", and ",
  "12 Mill Road ",
  "\n",
  "> ",
  "#1-",
  "thanks\n",
])("reads 50,000 characters of %j", (piece) => {
  expect(readMessage({ text: piece.repeat(50_000 / piece.length) }).asks).toHaveLength(1);
});
