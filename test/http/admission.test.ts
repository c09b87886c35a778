import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { StoreError } from "../../src/base/errors.ts";
import type { Encoder } from "../../src/encoder/encoder.ts";
import { Admission } from "../../src/http/admission.ts";
import { openService } from "../support/service.ts";
import { openShop, shopWith } from "../support/shop.ts";

const ok = async () => new Response();
const times = <T>(count: number, make: () => T) => Array.from({ length: count }, make);
const taken = (replies: { status: number }[]) => replies.filter(({ status }) => status < 300).length;

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** An encoder that does one job at a time. */
function encoderThat(job: () => Promise<unknown>): Encoder {
  let queue: Promise<unknown> = Promise.resolve();
  const run = async () => {
    queue = queue.then(job);
    await queue;
    return undefined;
  };
  return { embed: run, tag: run, fault: run, close() {} };
}

test("a burst is taken whole, and a flood is cut to what the measured pace allows", async () => {
  const encoder = encoderThat(() => sleep(10));
  const admission = new Admission((await openShop({ empty: true, encoder })).engine);
  const read = () => admission.run(() => encoder.tag([]).then(ok));
  expect(taken(await Promise.all(times(60, read)))).toBe(60);
  const flood = await Promise.all(times(300, read));
  expect(taken(flood)).toBeGreaterThan(0);
  expect(taken(flood)).toBeLessThanOrEqual(80);
  expect([flood.at(-1)?.status, flood.at(-1)?.headers.get("Retry-After")]).toEqual([503, "1"]);
});

test("a line that goes on growing is cut before it is as long as a burst may be", async () => {
  const { open, opened } = gate();
  const admission = new Admission((await openShop({ empty: true, encoder: encoderThat(() => opened) })).engine);
  const wait = () => admission.run(() => opened.then(ok));
  const burst = times(60, wait);
  const later = performance.now() + 1000;
  const clock = vi.spyOn(performance, "now").mockReturnValue(later);
  const straggler = wait();
  clock.mockRestore();
  open();
  expect((await straggler).status).toBe(503);
  expect(taken(await Promise.all(burst))).toBe(20);
});

test("sixteen callers who each wait for their reply are never refused, however slow the node", async () => {
  const encoder = encoderThat(async () => {});
  const admission = new Admission((await openShop({ empty: true, encoder })).engine);
  let skipped = 0;
  const realNow = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => realNow() + skipped);
  const slowly = async () => {
    skipped += 500;
    return new Response();
  };
  const caller = async () => [await admission.run(slowly), await admission.run(slowly), await admission.run(slowly)];
  const replies = (await Promise.all(times(16, caller))).flat();
  clock.mockRestore();
  expect(taken(replies)).toBe(48);
});

test("requests that wait for something of their own keep nobody out", async () => {
  const admission = new Admission((await openShop({ empty: true })).engine);
  const { open, opened } = gate();
  const waiting = [];
  for (let round = 0; round < 2; round += 1) {
    waiting.push(...times(50, () => admission.run(() => opened.then(ok))));
    expect((await admission.run(ok)).status).toBe(200);
  }
  open();
  expect(taken(await Promise.all(waiting))).toBe(100);
});

test("those in line are refused as soon as the database fails one ahead of them", async () => {
  const admission = new Admission((await openShop({ empty: true })).engine);
  const failed = () => admission.run(() => Promise.reject(new StoreError("down"))).catch(() => undefined);
  expect((await Promise.all(times(50, failed))).at(-1)?.status).toBe(503);
});

test("verdicts and webhooks are heard while intake is refused", async () => {
  const { open, opened } = gate();
  const connectors = [{ name: "bank", webhook: async () => true, check: async () => [] }];
  const shop = await openService({ preset: "refund-desk", shop: shopWith(), connectors });
  const { id } = await shop.submit({ customerId: "C1", intent: "refund", orderId: "A-1", amount: "90" });
  const senior = await shop.key("senior");
  // With the encoder stuck as well, nobody steps aside, so intake stays full.
  shop.engine.encoder = encoderThat(() => opened);
  const flood = times(100, () => shop.service.admission.intake.run(() => opened.then(ok)));
  expect((await flood.at(-1))?.status).toBe(503);
  expect((await senior.post(`/v1/cases/${id}/review`, { verdict: "approve", version: 1 })).status).toBe(200);
  expect((await shop.anyone.post("/webhooks/bank")).status).toBe(200);
  open();
  await Promise.all(flood);
});
