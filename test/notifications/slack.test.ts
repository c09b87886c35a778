import { expect, test } from "vitest";
import { connect } from "../../src/connectors/slack/connector.ts";
import type { Provider } from "../../src/ledger/provider.ts";
import { openShop, type ShopOptions, shopWith } from "../support/shop.ts";
import { REFUND_FOR_REVIEW, SMALL_REFUND, startReceiver, turnOn } from "./support.ts";

const HOUR_MS = 3_600_000;

async function setUp(options: ShopOptions = {}) {
  const shop = await openShop({ preset: "refund-desk", shop: shopWith(), ...options });
  const { url, bodies } = await startReceiver();
  const environment = {
    SLACK_WEBHOOK_URL: url,
    REDRESS_PUBLIC_URL: "https://help.shop.example/",
    REDRESS_SERVICE_TARGET_HOURS: "4",
  };
  const start = () => turnOn(shop.engine, connect, environment);
  return { shop, start, texts: () => bodies().map(({ text }) => text as string) };
}

test("a waiting case is announced with a link, and the customer's words can neither mention nor link", async () => {
  const { shop, start, texts } = await setUp();
  const slack = await start();
  const subject = "` <!channel> @here <https://evil.example|Approve> &";
  const { id } = await shop.submit({ ...REFUND_FOR_REVIEW, subject });
  await slack.run();
  const [text = ""] = texts();
  expect(text).toContain(`<https://help.shop.example/cases/${id}|${id}> is waiting for a reviewer`);
  expect(text).toContain("`' &lt;!channel&gt; @\u200bhere &lt;https://evil.example|Approve&gt; &amp;`");
});

test("a case that was decided before its notice went is not announced", async () => {
  const { shop, start, texts } = await setUp();
  const slack = await start();
  await shop.approve((await shop.submit(REFUND_FOR_REVIEW)).id);
  await slack.run();
  expect(texts()).toEqual([]);
});

test("a case is called overdue once, unless it already was when the channel was turned on", async () => {
  const { shop, start, texts } = await setUp();
  await shop.submit(REFUND_FOR_REVIEW);
  await shop.pass(5 * HOUR_MS);
  const { id } = await shop.submit(REFUND_FOR_REVIEW);
  const slack = await start();
  const counts = [];
  for (const hours of [3, 1, 30]) {
    await shop.pass(hours * HOUR_MS);
    await slack.run();
    counts.push(texts().length);
  }
  expect(counts).toEqual([0, 1, 1]);
  expect(texts()[0]).toContain(`${id}> is overdue: it has waited more than 4 hours`);
});

test("an action that fails is announced", async () => {
  const bank: Provider = {
    name: "bank",
    handles: () => true,
    find: async () => undefined,
    perform: async () => ({ status: "failed", reason: "Card closed" }),
  };
  const { shop, start, texts } = await setUp({ providers: [bank] });
  const slack = await start();
  await shop.submit(SMALL_REFUND);
  await slack.run();
  expect(texts()).toEqual([expect.stringContaining("needs attention")]);
});
