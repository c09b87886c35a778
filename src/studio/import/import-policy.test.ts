import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../base/errors.ts";
import type { Consult } from "../../decide/advice.ts";
import { parsePolicy } from "../../decide/parse-policy.ts";
import { searchSections } from "../../policy/search.ts";
import { reviewPolicy } from "../check/review-policy.ts";
import { decideScenario, scenarioSchema } from "../check/scenario.ts";
import { type ImportedPolicy, type ImportOptions, importPolicy } from "./import-policy.ts";
import { findSections } from "./prose.ts";
import { NO_RULES, SHOPS } from "./shops.test-support.ts";

const read = (text: string, options: Partial<ImportOptions> = {}) =>
  importPolicy(text, { fileName: "policy.md", ...options });

const proposed = ({ rules }: ImportedPolicy) =>
  rules
    .filter(({ by }) => by !== "answer")
    .map(({ form }) =>
      form.kind === "excluded" ? `excluded ${form.tags ?? form.goods}` : Object.values(form).filter(Boolean).join(" "),
    );

const decide = ({ markdown }: ImportedPolicy, scenario: object) =>
  decideScenario(
    parsePolicy(markdown, "policy.md"),
    scenarioSchema.parse({ request: { intent: "return" }, ...scenario }),
  );

const wordsOf = (text: string) => text.match(/[\p{L}\d]+/gu)?.join(" ") ?? "";
const WINDOW = "We accept returns within 30 days of delivery.";

describe.each(SHOPS)("$name", ({ text, fileName, rules }) => {
  it("gets these rules and no others, and passes the check", async () => {
    const imported = await read(text, { fileName });
    expect(proposed(imported)).toEqual(rules);
    expect((await reviewPolicy(imported.markdown, { gaps: false })).problems).toEqual([]);
  });

  if (!fileName.endsWith("html"))
    it("keeps its words in their order", async () => {
      const { markdown } = await read(text, { fileName });
      const prose = markdown
        .replace(/^---.*?---/s, "")
        .replace(/```rule.*?```/gs, "")
        .replace(/## Who signs.*/s, "");
      expect(wordsOf(prose)).toBe(wordsOf(text.replace(/^---.*?---/s, "")));
    });
});

describe("one sentence", () => {
  it.each([
    ["You have 30 calendar days to return an item from the date you received it.", "30 delivery"],
    ["Returns must be initiated within fourteen (14) days of receipt of your order.", "14 delivery"],
    ["Items may be returned within 30 days of the date your order was delivered.", "30 delivery"],
    ["We gladly accept returns of unworn, unwashed merchandise within 60 days of purchase.", "60 purchase"],
    ["Not happy? Send it back within 100 days of your order date for a full refund.", "100 purchase"],
    ["Our return window is 15 days from the date of dispatch.", "15 shipping"],
    ["We do not accept returns after 30 days from delivery.", "30 delivery"],
    ["If you change your mind, you can return your order within 14 days of it arriving.", "14 delivery"],
    ["You may return most new, unopened items within 30 days of delivery for a full refund.", "30 delivery"],
    ["We will refund any item returned within 30 days of purchase.", "30 purchase"],
    ["Changed your mind? No problem, you've got 28 days from delivery to return anything.", "28 delivery"],
    ["Returns are accepted within 30 days.", "30 unstated"],
    [
      "If you are not happy with it for any reason, please email us within 21 days of delivery to start a return.",
      "21 delivery",
    ],
    ["Our returns policy allows customers to return items within 10 days of purchase.", "10 purchase"],
  ])("is a window: %s", async (text, window) => {
    expect(proposed(await read(text))[0]).toMatch(`window ${window} `);
  });

  it.each(NO_RULES)("is no rule: %s", async (text) => {
    expect(proposed(await read(text))).toEqual([]);
  });
});

describe("an imported policy", () => {
  it("decides on the last day of its window and the day after", async () => {
    const imported = await read(WINDOW);
    expect(await decide(imported, { order: { daysSinceDelivery: 30 } })).toMatchObject({ outcome: "approve" });
    expect(await decide(imported, { order: { daysSinceDelivery: 31 } })).toMatchObject({ outcome: "reject" });
  });

  it("never refuses faulty goods by itself", async () => {
    const imported = await read(`${WINDOW} Sale items are final.`, { answers: { automaticUnder: 500 } });
    const faulty = { request: { intent: "return", reason: "defective" }, item: { finalSale: true } };
    expect(await decide(imported, { ...faulty, order: { daysSinceDelivery: 90 } })).toMatchObject({
      outcome: "escalate",
    });
    expect(await decide(imported, faulty)).toMatchObject({ outcome: "approve", gate: "reviewer" });
  });

  it("pays nothing without a reviewer until limits are answered", async () => {
    const open = await read(WINDOW);
    expect(open.questions.map(({ id }) => id)).toEqual(
      expect.arrayContaining(["currency", "timeZone", "automaticUnder"]),
    );
    expect(await decide(open, { item: { price: 1 } })).toMatchObject({ outcome: "approve", gate: "reviewer" });

    const settled = await read(WINDOW, {
      currency: "eur",
      timeZone: "Europe/Berlin",
      answers: { automaticUnder: "50", seniorAbove: "200" },
    });
    expect(settled.questions.map(({ id }) => id)).toEqual(["daysAfterShipping", "shopName"]);
    const gates = await Promise.all(
      [49.99, 50, 200.01].map(async (price) => (await decide(settled, { item: { price } })).gate),
    );
    expect(gates).toEqual(["none", "reviewer", "senior"]);
  });

  it("leaves a window with no start to a person only where the start matters", async () => {
    const text = "Returns are accepted within 30 days.";
    const order = { daysSincePlaced: 33, daysSinceDelivery: 28 };
    expect(await decide(await read(text), { order })).toMatchObject({ outcome: "escalate" });
    expect(await decide(await read(text, { answers: { windowFrom: "purchase" } }), { order })).toMatchObject({
      outcome: "reject",
    });
  });

  it("takes a window that the prose lacks from the answers", async () => {
    const imported = await read("Write to us.", { answers: { windowDays: "20", windowFrom: "delivery" } });
    expect(imported.markdown).toContain("Items can be returned within 20 days of delivery.");
  });

  it("finds excluded goods under any spelling of their tag", async () => {
    const imported = await read(`${WINDOW} Gift cards cannot be returned.`);
    for (const tag of ["gift_card", "Gift Cards"])
      expect((await decide(imported, { item: { tags: [tag] } })).outcome).toBe("reject");
    expect((await decide(imported, { item: { tags: ["gift"] } })).outcome).toBe("approve");
  });

  it("does not approve opened goods under a window for unopened ones", async () => {
    const imported = await read("You can return unopened items within 30 days of delivery.");
    expect((await decide(imported, { request: { intent: "return", condition: "opened" } })).outcome).toBe("escalate");
  });

  it("points out a window that it could not carry out", async () => {
    const { notes } = await read(`${WINDOW}\n\n## Members\n\nReturn these within 7 days.`);
    expect(notes).toContainEqual(expect.stringContaining("Return these within 7 days."));
  });

  it("lists what it did not read", async () => {
    const { unread } = await read(`Thank you! ${WINDOW} You must show a receipt.`);
    expect(unread.map(({ text, mayMatter }) => [text, mayMatter])).toEqual([
      ["Thank you!", false],
      ["You must show a receipt.", true],
    ]);
  });

  it("runs no rule block that stood in the prose", async () => {
    const { markdown } = await read(
      "Thanks.\n\n```rule\nid: x\nstep: authority\nwhen: true\nthen: none\nquote: Thanks.\n```\n<!-- unclosed",
    );
    expect(parsePolicy(markdown, "policy.md").rules.authority.map(({ id }) => id)).toEqual(["reviewer-limit"]);
  });

  it("passes the check whatever the text", async () => {
    const pieces = [
      ...SHOPS.flatMap(({ text }) => text.split("\n")),
      "```",
      "~~~",
      "<!--",
      "-->",
      "<!-- internal -->",
      "---",
      "===",
      "<pre>",
      "> # x",
      "    - a",
      "#",
    ];
    const texts = fc
      .array(fc.constantFrom(...pieces), { maxLength: 12, size: "max" })
      .map((lines) => ["Hello.", ...lines].join("\n"));
    const passes = fc.asyncProperty(texts, async (text) => {
      expect((await reviewPolicy((await read(text)).markdown, { gaps: false })).ok).toBe(true);
    });
    await fc.assert(passes, { seed: 7, numRuns: 60 });
  });

  it.each([
    ["", {}, "policy.md: holds no text"],
    [`${"<div>".repeat(400)}Hello`, {}, "nested deeper than the limit"],
    ["%PDF-1.7", {}, "is not Markdown, HTML or plain text"],
    ["word ".repeat(50_000), {}, "limit of 200000 characters"],
    [WINDOW, { timeZone: "Mars" }, "timeZone: expected a time zone"],
    [WINDOW, { answers: { automaticUnder: 300, seniorAbove: 200 } }, "seniorAbove: must not be less"],
  ])("refuses bad input with its cause (%#)", async (text, options, message) => {
    await expect(read(text, options)).rejects.toThrow(InputError);
    await expect(read(text, options)).rejects.toThrow(message);
  });
});

describe("a rule about some goods", () => {
  const outcomeOf = async (text: string, scenario: object) => (await decide(await read(text), scenario)).outcome;
  const onDay = (daysSinceDelivery: number, item: object) => ({ order: { daysSinceDelivery }, item });

  it.each([
    "## Cameras\n\nCameras have to be returned within 10 days of delivery.",
    "## Cameras\n\nReturns are accepted within 10 days of delivery.",
    "## Return windows\n\n- Cameras and lenses: 10 days from delivery",
    "| Goods | Return window |\n| --- | --- |\n| Cameras | 10 days from delivery |",
    "For cameras, the return window is 10 days from delivery.",
  ])("gives them their own, shorter window: %j", async (terms) => {
    const text = `${WINDOW}\n\n${terms}`;
    expect(await outcomeOf(text, onDay(10, { tags: ["Camera"] }))).toBe("approve");
    expect(await outcomeOf(text, onDay(11, { tags: ["Camera"] }))).toBe("reject");
    expect(await outcomeOf(text, onDay(11, { name: "Pocket camera" }))).toBe("escalate");
    expect(await outcomeOf(text, onDay(11, { name: "Scarf" }))).toBe("approve");
  });

  it.each([
    "Clearance items are final sale.",
    "Swimwear is final sale.",
    "## Non-returnable items\n\n- Ex-display, clearance, or “final sale” goods.",
  ])("refuses a line that was sold as final sale: %j", async (terms) => {
    expect(await outcomeOf(`${WINDOW}\n\n${terms}`, { item: { finalSale: true } })).toBe("reject");
    expect(await outcomeOf(`${WINDOW}\n\n${terms}`, {})).toBe("approve");
  });

  it("refuses goods tagged on the line or its order, in either spelling, and asks about those only named so", async () => {
    const text = `${WINDOW} Personalised goods cannot be returned.`;
    expect(await outcomeOf(text, { item: { tags: ["Personalized"] } })).toBe("reject");
    expect(await outcomeOf(text, { order: { tags: ["personalised"] } })).toBe("reject");
    expect(await outcomeOf(text, { item: { name: "Personalised mug" } })).toBe("escalate");
    expect(await outcomeOf(text, { item: { name: "Mug" } })).toBe("approve");
  });

  it("takes a kind's examples for further tags", async () => {
    const text =
      "Certain goods cannot be returned, such as fresh food (like bread), and custom items (e.g. name plates).";
    expect(proposed(await read(text))).toEqual(["excluded fresh food,bread", "excluded custom,name plates"]);
  });
});

describe("a limit that no rule carries out", () => {
  const late = { order: { daysSinceDelivery: 20 } };
  const cancelling = { request: { intent: "cancel_order" }, order: { status: "pending" } };

  it.each<[string, object, object | undefined]>([
    ["Desks cannot be returned once assembled.", { item: { name: "Oak desk" } }, {}],
    ["Laptops must come back within 5 business days.", { ...late, item: { tags: ["laptops"] } }, late],
    ["Orders sent overseas must be returned within 14 days of delivery.", late, {}],
    [
      "Opened items may incur a restocking fee of up to 25%.",
      { request: { intent: "return", condition: "opened" } },
      {},
    ],
    ["Discounted items can only be returned for store credit.", { item: { compareAtPrice: 150 } }, {}],
    ["We only exchange items that are faulty.", { request: { intent: "exchange", exchangeFor: "L" } }, {}],
    [
      "## Non-returnable items\n\n- Helmets with the seal broken, or worn",
      { item: { name: "Helmet" }, request: { intent: "return", condition: "used" } },
      {},
    ],
    ["Items that are not damaged are not eligible for a refund.", {}, undefined],
    ["Returns of goods that spoil quickly or expire are not accepted.", {}, undefined],
    ["A 20% restocking fee is charged on puzzles with missing pieces.", { item: { name: "Puzzle" } }, {}],
    ["International orders are not eligible for returns.", {}, undefined],
    ["A handling fee of $4 is deducted from each refund.", {}, undefined],
    ["A handling fee of $4 is deducted.", {}, undefined],
    ["Opened items may incur a fee of up to 25%.", { request: { intent: "return", condition: "opened" } }, {}],
    ["A cancellation fee of 5% applies.", cancelling, {}],
  ])("sends the requests that it may touch to a person, and no others: %j", async (limit, touched, untouched) => {
    const imported = await read(`${WINDOW}\n\n${limit}`, { answers: { automaticUnder: 500 } });
    expect(imported.safeguards).toHaveLength(1);
    const decision = await decide(imported, touched);
    expect(decision).toMatchObject({ outcome: "escalate", citations: [{ ruleId: imported.safeguards[0]?.ids[0] }] });
    if (untouched) expect(await decide(imported, untouched)).toMatchObject({ outcome: "approve", gate: "none" });
    expect((await reviewPolicy(imported.markdown, { gaps: false })).ok).toBe(true);
  });

  it("is not overridden by a window from the answers", async () => {
    const imported = await read("Returns are accepted within 5 business days of delivery.", {
      answers: { windowDays: 30, windowFrom: "delivery" },
    });
    expect((await decide(imported, late)).outcome).toBe("escalate");
  });

  it("holds for goods beyond the limit on safeguards", async () => {
    const terms = Array.from({ length: 52 }, (_, at) => `Desks of type ${at} cannot be returned once assembled.`);
    const imported = await read([WINDOW, ...terms, "Sofas cannot be returned once assembled."].join("\n\n"));
    expect((await decide(imported, { item: { name: "Sofa" } })).outcome).toBe("escalate");
  });

  it.each([
    "Items sent back without first requesting a return will not be accepted.",
    "We cannot accept a return without proof of purchase.",
    "Refunds are processed within 5 days.",
    "Damaged items must be reported within 48 hours.",
    "In the European Union, you have the right to cancel or return your order within 14 days.",
    "We do not charge a restocking fee.",
    "Your refund will be processed, and a credit will go to your card, within 10 days.",
    "\n\n## Refunds\n\n- 5-7 business days after your return is with us",
    "Boots must be returned in their box.",
    "Enclose the slip, or we cannot register your return.",
  ])("is not seen in: %s", async (text) => {
    expect((await read(`${WINDOW} ${text}`)).safeguards).toEqual([]);
  });
});

describe("goods that a policy singles out", () => {
  const outcomesOf = async (text: string, names: string[], scenario: object = {}) => {
    const imported = await read(text);
    expect((await reviewPolicy(imported.markdown, { gaps: false })).ok).toBe(true);
    return Promise.all(names.map(async (name) => (await decide(imported, { ...scenario, item: { name } })).outcome));
  };

  it.each([
    ["Engraved pieces are one of a kind, so they stay with you.", "Engraved flask"],
    ["Candles are fine to send back so long as the wick is white.", "Fig candle"],
    ["After you have tried them, earbuds belong to you.", "Sport earbuds"],
    ["We hope you enjoy our soaps. They are yours from then on.", "Oat soap"],
    ["Rugs come as seen.", "Wool rug"],
    ["Think twice before ordering a mattress.", "Foam mattress"],
    ["Once it has left us, kombucha is yours.", "Ginger kombucha"],
    ["## Mirrors\n\nWhat you buy is yours for good.", "Hall mirror"],
  ])("go to a person whatever the wording: %j", async (terms, name) => {
    expect(await outcomesOf(`${WINDOW}\n\n${terms}`, [name, "Scarf"])).toEqual(["escalate", "approve"]);
  });

  it.each([
    "Lamps can be returned too.",
    "We take great pride in our jewellery.",
    "Please pack glasses in a strong box.",
    "You can reach us by phone.",
  ])("get no safeguard from: %s", async (text) => {
    expect((await read(`${WINDOW} ${text}`)).safeguards).toEqual([]);
  });

  it.each([
    ["Batteries", "Coin battery", "Scarf"],
    ["Knives", "Bread knife", "Scarf"],
    ["Swimwear", "Striped bikini bottoms", "Tank top"],
    ["Bridal items", "Silk wedding gown", "Scarf"],
    ["Perishable goods", "Champagne truffles", "Steak knife"],
    ["Electronics", "Studio headphones", "Camp stool"],
    ["Jewellery", "Gold ring, size 7", "Spring jacket"],
  ])("are found by the name of one of them: %s", async (kind, member, other) => {
    expect(await outcomesOf(`${WINDOW} ${kind} cannot be returned.`, [member, other])).toEqual(["escalate", "approve"]);
  });

  it("are refused under the singular of their tag", async () => {
    const imported = await read(`${WINDOW} Batteries cannot be returned.`);
    expect((await decide(imported, { item: { tags: ["Battery"] } })).outcome).toBe("reject");
  });

  it.each(["KETTLE & CROW RETURNS", "## Kettle & Crow returns and refunds", "## Returns at Kettle & Crow"])(
    "are not read from the shop's name: %s",
    async (title) => {
      expect(proposed(await read(`${title}\n\n${WINDOW}`))).toEqual(["window 30 delivery return refuse"]);
    },
  );

  it("are read from a first heading that names only goods", async () => {
    expect(proposed(await read(`FURNITURE RETURNS\n\n${WINDOW}`))).toEqual([
      "window 30 delivery return furniture refuse",
    ]);
  });

  it.each([
    ["except for bespoke blinds", "approve"],
    ["except blinds and anything that we have cut", "escalate"],
  ])("are left to a person when cancelling is allowed %s", async (exception, others) => {
    const text = `${WINDOW} Orders can be cancelled before shipping, ${exception}.`;
    const cancelling = { request: { intent: "cancel_order" }, order: { status: "pending" } };
    expect(await outcomesOf(text, ["Roller blind", "Scarf"], cancelling)).toEqual(["escalate", others]);
  });
});

describe("a policy in another language", () => {
  it.each([
    [
      "German",
      "Sie können jeden Artikel innerhalb von 30 Tagen nach der Lieferung zurückgeben. Gutscheine sind ausgeschlossen.",
    ],
    ["Dutch", "U kunt uw bestelling binnen 14 dagen na ontvangst zonder opgave van redenen aan ons terugsturen."],
    ["Japanese", "商品到着後七日以内であれば返品を承ります。セール品は返品できません。"],
  ])("gets a notice that names %s, and leaves its requests to a person", async (language, text) => {
    const imported = await read(text, { answers: { windowDays: 30, windowFrom: "delivery" } });
    expect(imported.notes[0]).toContain(`This policy is in ${language}`);
    expect((await decide(imported, {})).outcome).toBe("escalate");
  });
});

describe("with a model", () => {
  const text =
    "Pop it in the post inside 20 days of delivery and the return is sorted. Refunds are processed within 5 days of delivery. Knives stay yours, no returns.";
  const [window = "", processing = "", knives = ""] = text.split(/(?<=\.) /);
  const advising = (advice: object) => ({ advisor: { consult: (async () => advice) as Consult } });

  it("marks its rules, and drops those that the prose does not bear out", async () => {
    const rules = [
      { kind: "window", days: 5, quote: processing },
      { kind: "window", days: 90, quote: window },
      { kind: "window", days: 20, from: "purchase", quote: window },
      { kind: "window", days: 20, from: "delivery", percent: null, quote: window },
      { kind: "excluded", goods: "knives", quote: knives },
      { kind: "excluded", goods: "forks", quote: knives },
      { kind: "refund_method", method: "store_credit", quote: "Refunds are store credit." },
      { kind: "approval_limits", automaticUnder: 9999, quote: window },
    ];
    const imported = await read(text, advising({ answer: { rules } }));
    expect(proposed(imported)).toEqual([expect.stringMatching(/^window 20 delivery/), "excluded knives"]);
    expect(imported.rules.map(({ by }) => by)).toEqual(["model", "model", "answer"]);
    expect(imported.notes).toContain("6 proposals from the model did not pass the checks.");
  });

  it("goes on offline when it fails", async () => {
    const imported = await read(`${WINDOW} Thanks.`, advising({ failure: "it timed out" }));
    expect(proposed(imported)).toHaveLength(1);
    expect(imported.notes.join()).toContain("it timed out");
  });
});

describe("sections", () => {
  const sectionsOf = (index: number) => findSections(SHOPS[index]?.text ?? "", SHOPS[index]?.fileName ?? "");

  it("are found in plain text and in a page, without the page's furniture", () => {
    expect(sectionsOf(0).map(({ title }) => title)).toEqual([
      "Refund policy",
      "Damages and issues",
      "Exceptions / non-returnable items",
      "European Union 14 day cooling off period",
      "Refunds",
    ]);
    expect(sectionsOf(2).map(({ title }) => title)).toEqual([
      "Returns & exchanges",
      "What we can’t take back",
      "Refunds",
    ]);
    expect(JSON.stringify(sectionsOf(2))).not.toMatch(/club members|outlet|color:red|Home/);
  });

  it("are found in numbered bold lines, and in headings inside a list", async () => {
    const text =
      "# Terms\n\n1\\. **Prices**\n\nPrices include tax.\n\n2. **Withdrawal**\n\nYou have the right to withdraw from this contract within 14 days of receiving the goods.\n\n* ### Gift cards:\n    Gift cards cannot be returned.";
    expect(findSections(text, "terms.md").map(({ title }) => title)).toEqual([
      "1. Prices",
      "2. Withdrawal",
      "Gift cards:",
    ]);
    expect(proposed(await read(text))).toEqual(["window 14 delivery return refuse", "excluded gift cards"]);
  });

  it("are found in pasted text with no blank lines, so that an address is not taken for excluded goods", async () => {
    const text = [
      WINDOW,
      "Non-Returnable Items",
      "To ensure safety and hygiene, we cannot accept returns on:",
      "- Mouthguards (hygiene reasons)",
      "How to Return Your Order",
      "Write to:",
      "- Phone: 555 0100",
      "Salt Lake City, UT 84101",
    ].join("\n");
    const imported = await read(text);
    expect(proposed(imported)).toEqual(["window 30 delivery return refuse", "excluded mouthguards"]);
    expect(imported.safeguards).toEqual([]);
  });

  it("can be searched", () => {
    expect(searchSections(sectionsOf(2), "can I return earrings")[0]?.section.title).toBe("What we can’t take back");
  });
});
