import { expect, onTestFinished, test } from "vitest";
import { writeToCustomer } from "../../src/cases/conversation/staff-reply.ts";
import { resolveFailed } from "../../src/connectors/deliveries/backlog.ts";
import { connect } from "../../src/connectors/gorgias/connector.ts";
import { isWrite } from "../helpdesks/faults.ts";
import { ADA, FOR_A_PERSON, MINUTE_MS, openDesk, PHOTO, REFUND, startNode } from "../helpdesks/support.ts";
import { SUPPORT, startGorgias } from "./local-gorgias.ts";

const open = (more = {}) =>
  openDesk(startGorgias, { settings: ({ withApiKey }) => ({ ...withApiKey, GORGIAS_TRUST_SENDERS: "1", ...more }) });

test("answers on the customer's channel, and closes only the ticket that is settled", async () => {
  const { desk, node } = await open();
  const chat = desk.customerWrites(REFUND);
  const copied = { type: "email", from: { address: "ben@work.example" }, to: [{ address: "eve@else.example" }] };
  const mail = desk.customerWrites({
    ...{ ...FOR_A_PERSON, from: "ben@example.com", subject: "RE: <b>Help</b>" },
    fields: { source: { ...copied, cc: [{ address: SUPPORT }] }, integration_id: null },
  });
  const form = desk.customerWrites({ ...FOR_A_PERSON, from: "cleo@example.com", channel: "contact_form" });
  const visitor = desk.customerWrites({ ...FOR_A_PERSON, from: "", channel: "chat" });
  await node.work();
  const reply = ({ ticketId }) => desk.posted(ticketId).find((message) => message.public);
  const mailTo = (address: string) => ({ type: "email", from: { address: SUPPORT }, to: [{ address }] });
  expect(reply(chat)).toMatchObject({
    channel: "chat",
    integration_id: 12,
    source: { from: { address: "widget-12" } },
  });
  expect(reply(chat)?.body_html).toContain("<br>");
  expect(reply(mail)).toMatchObject({ channel: "email", subject: "Re: <b>Help</b>" });
  expect([reply(mail)?.source, reply(form)?.source]).toEqual([mailTo("ben@work.example"), mailTo("cleo@example.com")]);
  expect(reply(visitor)?.channel).toBe("chat");
  expect([chat, mail].map(({ ticketId }) => desk.ticket(ticketId).status)).toEqual(["closed", "open"]);
});

test("mails an account's letter when a chat visitor has only typed its address", async () => {
  const { shop, desk, node } = await open();
  const fields = { auth_customer_identity: { identifier: "eve@else.example" } };
  const { ticketId } = desk.customerWrites({ from: ADA, text: "Where is my order A-1?", channel: "chat", fields });
  await node.work();
  expect(await shop.cases()).toMatchObject([{ identity: "claimed" }]);
  const replies = desk.posted(ticketId).filter((message) => message.public);
  expect(replies).toMatchObject([{ channel: "email", source: { to: [{ address: ADA }] } }]);

  const handedOver = desk.customerWrites({ ...FOR_A_PERSON, channel: "chat" });
  await node.work();
  await writeToCustomer(shop.engine, (await shop.cases())[1]?.id ?? "", "Your coat went to 12 Elm Street.", "sam");
  await node.work();
  const channels = desk.posted(handedOver.ticketId).flatMap((message) => (message.public ? message.channel : []));
  expect(channels).toEqual(["chat", "email"]);
  expect(desk.replies(handedOver.ticketId)[0]).not.toMatch(/Ada|A-1|coat/);
});

test("is not silenced by a rule's reply, an agent's note or a forward", async () => {
  const { desk, node } = await open();
  const { ticketId } = desk.customerWrites(REFUND);
  desk.shopWrites(ticketId, "We have your message.", { via: "rule", rule_id: 7 });
  desk.shopWrites(ticketId, "A regular.", { channel: "internal-note", public: false });
  const source = { type: "email-forward", from: { address: SUPPORT }, to: [{ address: "depot@fjord.example" }] };
  desk.shopWrites(ticketId, "For your records.", { source });
  await node.work();
  expect(desk.replies(ticketId)).toEqual([expect.stringContaining("$30.00")]);
});

test("answers no spam, trash, public comment or away notice, and reads what is taken out of spam", async () => {
  const { shop, desk, node } = await open();
  const spam = desk.customerWrites(REFUND);
  desk.change(spam.ticketId, { spam: true });
  const trash = desk.customerWrites(REFUND);
  desk.change(trash.ticketId, { trashed_datetime: "2026-06-01T16:00:00" });
  await node.connector("gorgias").webhook(shop.engine, desk.webhookFor(trash));
  desk.customerWrites({ ...REFUND, channel: "instagram-comment" });
  desk.customerWrites({ from: ADA, text: "I am away.", fields: { headers: { "Auto-Submitted": "auto-replied" } } });
  await node.work();
  expect([await shop.cases(), desk.faults.calls.filter(isWrite)]).toMatchObject([[{ topic: "automatic" }], []]);
  await shop.pass(MINUTE_MS);
  desk.change(spam.ticketId, { spam: false });
  await node.work();
  expect(desk.replies(spam.ticketId)).toHaveLength(1);
});

test("reads a mail that has only HTML, and fetches files from Gorgias alone", async () => {
  const { shop, desk, node } = await open();
  const { ticketId } = desk.customerWrites({ ...FOR_A_PERSON, files: [PHOTO] });
  const attachments = [{ url: `${desk.withApiKey.GORGIAS_API_URL}/api/users`, name: "a.png" }];
  const fields = { body_text: null, stripped_text: null, body_html: "<p>Socks &amp; boots</p>", attachments };
  desk.customerWrites({ from: ADA, text: "", ticketId, fields });
  await node.work();
  const [opened] = await shop.cases();
  expect(opened?.messages.map(({ text }) => text)).toContain("Socks & boots");
  expect(opened?.attachments).toHaveLength(1);
  expect(desk.faults.calls.map(({ url }) => url.pathname)).not.toContain("/api/users");
});

test("follows a ticket that was merged into another", async () => {
  const { shop, desk, node, workAfter } = await open();
  const first = desk.customerWrites({ ...REFUND, text: "Please refund $75 on order A-1." });
  await node.work();
  const second = desk.customerWrites({ ...REFUND, text: "Thank you!" });
  desk.merge(first.ticketId, second.ticketId);
  await shop.approve((await shop.cases())[0]?.id ?? "");
  await workAfter(MINUTE_MS);
  expect(desk.replies(second.ticketId).filter((text) => text.includes("$75.00"))).toHaveLength(1);
  expect(await shop.backlog()).toEqual([]);
});

test("polls across pages, finds a change that is listed late, and reads no unchanged ticket again", async () => {
  const { shop, desk, node, workAfter } = await open();
  desk.state.pageSize = 2;
  const write = (index: number) => desk.customerWrites({ ...FOR_A_PERSON, from: `c${index}@example.com` });
  for (const index of [1, 2, 3, 4, 5]) {
    await shop.pass(MINUTE_MS);
    write(index);
  }
  await node.work();
  desk.change(write(6).ticketId, { updated_datetime: "2026-06-01T16:02:30.000000" });
  await workAfter(MINUTE_MS);
  expect(await shop.cases()).toHaveLength(6);
  desk.faults.calls.length = 0;
  await workAfter(MINUTE_MS);
  expect(new Set(desk.faults.calls.map(({ url }) => url.pathname))).toEqual(new Set(["/api/tickets"]));
});

test("its check names what is wrong, and never a secret", async () => {
  const { shop, desk } = await open();
  const faults = async (settings = {}, base = {}) => {
    const checks = await connect({ ...desk.withApiKey, ...base, ...settings }).check(shop.engine);
    return checks.flatMap(({ status, message }) => (status === "ok" ? [] : `${status}: ${message}`)).join("\n");
  };
  expect(await faults()).toBe("");
  expect(await faults({ GORGIAS_API_KEY: "wrong-key" })).toMatch(/^failed: Gorgias refused the API key(?!.*wrong-key)/);
  expect(await faults({ GORGIAS_API_KEY: "", GORGIAS_REFRESH_TOKEN: "old" }, desk.environment)).toMatch(
    /refresh token/,
  );
  expect(await faults({ GORGIAS_REPLY_FROM: "hi@else.example" })).toMatch(/^failed: Gorgias cannot send from hi@/);
  desk.faults.add({ with: { status: 404 } });
  expect(await faults()).toMatch(/no helpdesk at fjord\.gorgias\.com/);
  desk.faults.add({ on: ({ url }) => url.pathname === "/api/integrations", with: { status: 403 } });
  expect(await faults()).toMatch(/read integrations.*Admin role/);
  Object.assign(desk.integrations[2] ?? {}, { deactivated_datetime: "2026-06-01T10:00:00" });
  expect(await faults()).toMatch(/^warning: The HTTP integration .* is deactivated/);
});

test("keeps a rotated refresh token, encrypted, through a test of the settings and a restart", async () => {
  const { shop, desk } = await open();
  const signsIn = async (connector) => (await connector.check(shop.engine))[0].status === "ok";
  async function attached(environment) {
    const connector = connect(environment);
    onTestFinished(() => connector.close?.());
    await connector.attach?.(shop.engine);
    return connector;
  }
  desk.state.rotatesTokens = true;
  // Typed settings are tested without being attached, and then saved.
  expect(await signsIn(connect(desk.environment))).toBe(true);
  expect(await signsIn(await attached(desk.environment))).toBe(true);
  expect(JSON.stringify(await shop.engine.store.db.selectFrom("meta").selectAll().execute())).not.toContain("rotated-");

  // A process remembers tokens by address, so at another port it knows only what the store holds.
  const later = await startGorgias(shop.engine.clock);
  Object.assign(later.state, desk.state);
  expect(await signsIn(connect(later.environment))).toBe(false);
  expect(await signsIn(await attached({ ...later.environment, GORGIAS_REFRESH_TOKEN: "another" }))).toBe(false);
  expect(await signsIn(await attached(later.environment))).toBe(true);
});

test("guesses no address among several brands', and refuses every webhook when it has no secret", async () => {
  const { shop, desk, node } = await open({ GORGIAS_WEBHOOK_SECRET: "" });
  desk.integrations.push({ id: 14, type: "email", meta: { address: "hej@fjell.example" } });
  const written = desk.customerWrites({ ...FOR_A_PERSON, channel: "contact_form" });
  expect(await node.connector("gorgias").webhook(shop.engine, desk.webhookFor(written, ""))).toBe(false);
  await node.work();
  expect(await shop.backlog()).toMatchObject([{ status: "failed", problem: expect.stringContaining("REPLY_FROM") }]);
  await resolveFailed(shop.engine, "retried", { by: "sam" });
  await (await startNode(shop.engine, { ...desk.withApiKey, GORGIAS_REPLY_FROM: "Hej@fjell.example" })).work();
  expect(desk.posted(written.ticketId).at(-1)?.source?.from).toEqual({ address: "hej@fjell.example" });
});

test.each([
  [{ GORGIAS_DOMAIN: "acme.gorgias.com.example" }, /GORGIAS_DOMAIN must be/],
  [{ GORGIAS_EMAIL: "sam" }, /GORGIAS_EMAIL must be an email address/],
  [{ GORGIAS_API_KEY: "" }, /GORGIAS_API_KEY is not set/],
  [{ GORGIAS_CLIENT_ID: "app" }, /both set/],
  [{ GORGIAS_WEBHOOK_SECRET: "short" }, /at least 16 characters/],
  [{ GORGIAS_API_URL: "http://gorgias.example" }, /must be an https address/],
])("refuses the setting %j", (setting, message) => {
  const good = { GORGIAS_DOMAIN: "https://acme.gorgias.com/api/", GORGIAS_EMAIL: ADA, GORGIAS_API_KEY: "key" };
  expect(() => connect({ ...good, ...setting })).toThrow(message);
});
