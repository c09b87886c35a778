import { describe, expect, it } from "vitest";
import { SIMILARITY_FLOOR, searchSections } from "./search.ts";

const sections = [
  { title: "Return window", text: "You can return an item within 30 days of delivery." },
  { title: "Condition", text: "Unused goods get the full price. Opened goods get 90% and used goods 60%." },
  { title: "Sale items", text: "Anything marked final sale cannot be returned." },
  { title: "Defective goods", text: "We make good a defective item for a year. Send us a photo." },
  { title: "Exchanges", text: "We exchange for any size that is in stock." },
  { title: "Shipping", text: "You pay the shipping on an order that comes back, unless we are at fault." },
  { title: "Refunds", text: "A refund goes to the original payment method once the goods arrive." },
];

const titlesFor = (query: string, similarities?: number[]) =>
  searchSections(sections, query, { similarities }).map(({ section }) => section.title);

describe("searching a policy", () => {
  it.each([
    ["how long do I have to send it back?", "Return window"],
    ["what is your return policy?", "Return window"],
    ["can I return my blue kettle?", "Return window"],
    ["can I get my money back", "Refunds"],
    ["who pays the postage?", "Shipping"],
    ["can I swap it", "Exchanges"],
    ["can I return clearance things?", "Sale items"],
    ["my lamp arrived broken", "Defective goods"],
    ["can I return something I wore to a wedding?", "Condition"],
    ["do you do exchnages", "Exchanges"],
    ["Hello from Leeds. Lovely weather here. Who pays for shiping?", "Shipping"],
  ])("answers %j from %s", (query, title) => {
    expect(titlesFor(query)[0]).toBe(title);
  });

  it.each([
    "do you price match?",
    "can I return by drone?",
    "do you ship to Canada?",
    "how long is the warranty?",
    "what is your privacy policy",
    "my order item",
    "",
  ])("is silent on %j", (query) => {
    expect(titlesFor(query)).toEqual([]);
  });

  it("returns no more than the limit, and nothing from no sections", () => {
    expect(searchSections(sections, "return refund exchange", { limit: 2 })).toHaveLength(2);
    expect(searchSections([], "refund")).toEqual([]);
  });

  it("finds a section by meaning alone only from the floor up", () => {
    const only = (similarity: number) => sections.map(({ title }) => (title === "Refunds" ? similarity : 0.1));
    expect(titlesFor("remboursement", only(SIMILARITY_FLOOR))).toEqual(["Refunds"]);
    expect(titlesFor("remboursement", only(SIMILARITY_FLOOR - 0.01))).toEqual([]);
  });

  it("ranks a section that matches both ways above one that matches by meaning alone", () => {
    expect(titlesFor("swap", [0, 0.9, 0, 0, 0.6, 0, 0])).toEqual(["Exchanges", "Condition"]);
  });
});
