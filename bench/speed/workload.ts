import { isRefusal } from "../../src/base/refusal.ts";
import { addDays } from "../../src/base/time.ts";
import { submitRequest } from "../../src/cases/intake/submit.ts";
import type { Case } from "../../src/cases/queries/case-view.ts";
import { reviewCase } from "../../src/cases/review/review.ts";
import type { Engine } from "../../src/engine/engine.ts";
import { loadPreset } from "../../src/presets/presets.ts";
import type { Order, ShopRecord } from "../../src/shop/records.ts";
import { importRecords } from "../../src/shop-data/import-records.ts";
import { publishPolicy } from "../../src/shop-data/policies.ts";
import { openEngine } from "../../src/wiring/open-engine.ts";

/** The default preset, with its daily cap lifted: a benchmark pays a year's refunds in a minute. */
export const POLICY = loadPreset().policySource.replace(/dailyCap: .*/, "dailyCap: 900000000");

export const CALLER = { name: "bench", channel: "vouched" } as const;

const STARTED = new Date().toISOString();
const NAMES = ["Ada", "Bram", "Chloe", "Dev", "Esme", "Farid", "Greta", "Hiro", "Ines", "Jonah", "Kira"];

export function orderFor(number: number, customerId = `C${number}`): Order {
  const unshipped = number % 3 === 2;
  const lines = [
    { id: "L1", name: "Wool socks", quantity: 2, unitPrice: 900, tax: 144 },
    {
      id: "L2",
      name: unshipped ? "Enamel mug" : "Trail jacket",
      quantity: 1,
      unitPrice: unshipped ? 1400 : 9000,
      tax: unshipped ? 112 : 720,
    },
  ];
  const dates = unshipped
    ? { placedAt: addDays(STARTED, -1) }
    : { placedAt: addDays(STARTED, -9), deliveredAt: addDays(STARTED, -5) };
  return {
    id: `ORD-${100_000 + number}`,
    customerId,
    currency: "USD",
    status: unshipped ? "pending" : "delivered",
    ...dates,
    lines,
    discount: 300,
    shipping: 500,
  };
}

export function* recordsFor(first: number, count: number): Generator<ShopRecord> {
  for (let number = first; number < first + count; number += 1) {
    yield {
      kind: "customer",
      record: {
        id: `C${number}`,
        name: `${NAMES[number % NAMES.length]} Sample${number}`,
        email: `c${number}@example.com`,
      },
    };
    yield { kind: "order", record: orderFor(number) };
  }
}

/** Free text, and every one is paid: a refund that waits for a reviewer, one that does not, and a cancellation. */
export function requestFor(number: number, customerId = `C${number}`): { customerId: string; text: string } {
  const order = `ORD-${100_000 + number}`;
  const texts = [
    `Hi, the price dropped right after I bought it. Could you refund $60 on order ${order}? Thanks`,
    `Please refund $20 on order ${order}, I forgot to use my code.`,
    `I ordered by mistake, please cancel order ${order}.`,
  ];
  return { customerId, text: texts[number % 3] ?? "" };
}

export async function openBenchShop(database: string, customers: number): Promise<Engine> {
  const engine = await openEngine({ database });
  await publishPolicy(engine, POLICY, { by: "bench" });
  await importRecords(engine, recordsFor(0, customers), { by: "bench", source: "generated" });
  return engine;
}

/**
 * Fails the run unless the case did what the workload says, so that no figure comes from work left undone. The encoder
 * may also hand the forgotten discount code to a person, who then approves it.
 */
export function checkPaid(
  closed: Pick<Case, "status" | "actions" | "verdicts">,
  number: number,
  withEncoder = false,
): void {
  const paid = closed.actions.some(({ type, status }) => type === "refund" && status === "succeeded");
  const signedAsPlanned = closed.verdicts.length === Number(number % 3 === 0) || (withEncoder && number % 3 === 1);
  if (closed.status !== "resolved" || !paid || !signedAsPlanned) {
    throw new Error(`Case ${number} did not go as the workload says: ${JSON.stringify(closed).slice(0, 2000)}`);
  }
}

export async function playCase(engine: Engine, number: number, customerId?: string): Promise<void> {
  let result = await submitRequest(engine, requestFor(number, customerId), CALLER);
  if (!isRefusal(result) && result.status === "awaiting_review")
    result = await reviewCase(engine, result.id, { verdict: "approve" }, { name: "bench", role: "reviewer" });
  if (isRefusal(result)) throw new Error(result.message);
  checkPaid(result, number, engine.encoder !== undefined);
}

/** Gives the numbers from `first` up, one a call. */
export function counter(first = 0): () => number {
  let next = first;
  return () => next++;
}
