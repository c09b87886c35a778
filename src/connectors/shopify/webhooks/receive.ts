import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { now } from "../../../engine/engine.ts";
import { LOCKS } from "../../../store/lock-names.ts";
import type { WebhookRequest } from "../../connector.ts";
import type { Connection } from "../connection.ts";
import { textNotes } from "../notes.ts";
import { markStale } from "../sync/stale.ts";
import { TOPICS } from "./topics.ts";

/** When each webhook came, by a digest of its id. */
export const DELIVERIES = textNotes("webhook");

function isSigned({ body, headers }: WebhookRequest, secret: string): boolean {
  const expected = createHmac("sha256", secret).update(body).digest();
  const given = Buffer.from(headers.get("x-shopify-hmac-sha256") ?? "", "base64");
  return given.length === expected.length && timingSafeEqual(given, expected);
}

/** Reads a numeric id as text, because `JSON.parse` would round one above 2^53 to another record's id. */
function digitsAt(json: string, path: string[]): string | undefined {
  const tree = parseTree(json);
  const node = tree && findNodeAtLocation(tree, path);
  return node && /^"?(\d{1,20})"?$/.exec(json.slice(node.offset, node.offset + node.length))?.[1];
}

/**
 * Marks the record to be read again, and trusts nothing else in the payload. Repeated and reordered events are then
 * harmless, and the response is well within Shopify's five-second timeout.
 */
export async function receiveWebhook({ engine, settings }: Connection, request: WebhookRequest): Promise<boolean> {
  const { headers, body } = request;
  if (!settings.webhookSecret || !isSigned(request, settings.webhookSecret)) return false;
  const topic = TOPICS.find(({ name }) => name === headers.get("x-shopify-topic"));
  const digits = topic && digitsAt(Buffer.from(body).toString(), topic.path);
  if (!digits || headers.get("x-shopify-shop-domain")?.toLowerCase() !== settings.domain) return true;
  const delivery = createHash("sha256")
    .update(headers.get("x-shopify-webhook-id") || body)
    .digest("hex")
    .slice(0, 32);
  await engine.store.write(
    async (tx) => {
      if (await DELIVERIES.get(tx, delivery)) return;
      await DELIVERIES.put(tx, delivery, now(engine));
      await markStale(tx, `gid://shopify/${topic.type}/${digits}`, now(engine), delivery);
    },
    [LOCKS.shopifyWebhook(delivery)],
  );
  return true;
}
