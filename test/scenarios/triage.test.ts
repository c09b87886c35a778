import { expect, test } from "vitest";
import { freshDatabase } from "../support/database.ts";
import { openShop } from "../support/shop.ts";
import { line, paid, shopOf } from "./support.ts";

const open = (options = {}) =>
  shopOf({ lines: [line("L1", "Monitor", "500.00")] }, {}, { preset: "triage", ...options });
const ticket = (subject: string, text: string) => ({ email: "ada@example.com", subject, text });
const refund = (amount: string) => ticket("Order A-1", `I would like a refund of $${amount}, please.`);

test.each([
  ticket("Password", "I forgot my password. How do I reset it?"),
  ticket("Order A-1", "Just wanted to say that my $30 charger is great."),
])("a ticket that asks for no refund gets a reply with no gate: $text", async (request) => {
  expect(await (await open()).submit(request)).toMatchObject({
    decision: { outcome: "reply", gate: "none" },
    message: { sent: true },
    actions: [],
  });
});

test.each(["25.00", "49.99"])("a refund of %s is paid with no gate", async (amount) => {
  const shop = await open();
  expect((await shop.submit(refund(amount))).decision).toMatchObject({ outcome: "approve", gate: "none" });
  expect(await paid(shop)).toEqual([amount]);
});

test.each(["50.00", "120.00", "200.00"])(
  "a refund of %s waits through a restart, and is paid on approval",
  async (amount) => {
    const database = await freshDatabase({ shared: true });
    const { id, decision } = await (await open({ database })).submit(refund(amount));
    expect(decision).toMatchObject({ outcome: "approve", gate: "reviewer" });
    const restarted = await openShop({ preset: "triage", shop: {}, database });
    expect(await paid(restarted)).toEqual([]);
    await restarted.approve(id);
    expect(await paid(restarted)).toEqual([amount]);
  },
);

test("a denial sends a polite refusal, and pays nothing", async () => {
  const shop = await open();
  const { message } = await shop.deny((await shop.submit(refund("120"))).id);
  expect(message).toMatchObject({ sent: true, text: expect.stringMatching(/Thank you.*sorry.*cannot approve/s) });
  expect(await shop.ledger()).toEqual([]);
});

test.each(["200.01", "450.00"])("a refund of %s is escalated to a senior", async (amount) => {
  expect((await (await open()).submit(refund(amount))).decision).toMatchObject({
    outcome: "escalate",
    gate: "senior",
    refund: { amount },
  });
});
