import { type AdviceRecord, fallbackNotes } from "../decide/advice.ts";
import { summarise } from "../decide/gather.ts";
import type { Request } from "../decide/request.ts";
import type { Channel } from "../decide/state.ts";
import type { Reading, ReadingOptions } from "../language/reading.ts";
import { findCustomer, latestOrders } from "../store/find-records.ts";
import type { CustomerTools } from "./advisor.ts";
import type { Engine } from "./engine.ts";
import { hasText } from "./incoming.ts";

const MOST_ORDERS_SHOWN = 10;

export interface ReadText {
  /** Absent for a request of fields alone. */
  reading?: Reading;
  note?: string;
  advice: AdviceRecord[];
}

function toolsFor(
  { store: { db } }: Engine,
  { customerId, email }: Request,
  channel: Channel,
): CustomerTools | undefined {
  if (channel === "claimed" || channel === "anonymous" || !(customerId || email)) return undefined;
  return {
    async lookupCustomer() {
      const customer = await findCustomer(db, { customerId, email });
      return customer && { id: customer.id, name: customer.name, tier: customer.tier };
    },
    async getOrderHistory() {
      const customer = await findCustomer(db, { customerId, email });
      const asker = customer
        ? { customerId: customer.id, email: customer.email }
        : { email: customerId ? undefined : email };
      return (await latestOrders(db, asker, MOST_ORDERS_SHOWN)).map(summarise);
    },
  };
}

/** Reads a request's text offline, and lets a model, if one is set, do better. */
export async function readText(
  engine: Engine,
  request: Request,
  channel: Channel,
  options: ReadingOptions,
): Promise<ReadText> {
  if (!hasText(request)) return { advice: [] };
  const { readMessage } = await import("../language/message/read-message.ts");
  const { text = "", subject } = request;
  const offline = readMessage({ text, subject }, options);
  const advice = await engine.advisor?.readMessage({
    text,
    subject,
    offline,
    options,
    tools: request.orderId ? undefined : toolsFor(engine, request, channel),
  });
  if (!advice) return { reading: offline, advice: [] };
  const { answer, ...cost } = advice;
  const [note] = answer ? ["A model read the message."] : fallbackNotes(advice, "read the message");
  return { reading: answer ?? offline, note, advice: [{ topic: "reading", ...cost }] };
}
