import { z } from "zod";
import { sha256 } from "../../base/digest.ts";
import { isSameSecret } from "../carriers/connector.ts";
import type { Connect, WebhookRequest } from "../connector.ts";
import { helpdeskClient } from "../helpdesk/client.ts";
import { connectHelpdesk } from "../helpdesk/connector.ts";
import type { Helpdesk } from "../helpdesk/helpdesk.ts";
import { signInFor } from "./authorization.ts";
import { changedTickets } from "./changes.ts";
import { checkGorgias } from "./check.ts";
import { postMessage } from "./post.ts";
import { type GorgiasTicket, readTicket } from "./read-ticket.ts";
import { webhookSchema } from "./records.ts";
import { readSettings, SECRET_HEADER } from "./settings.ts";

/** An upload is private, and its path is asked of the API. A file anywhere else is not fetched. */
const UPLOADS = /^https:\/\/uploads\.gorgias\.(?:io|com|us)(\/[\w-]+\/[^/\\?#]+)/;

/** Gorgias signs nothing, so the shop has it send a secret. Only the ticket's id is believed. */
function ticketsInWebhook({ headers, body }: WebhookRequest, secret: string | undefined): string[] | undefined {
  if (!secret || !isSameSecret(sha256(headers.get(SECRET_HEADER) ?? ""), sha256(secret))) return undefined;
  try {
    return [webhookSchema.parse(JSON.parse(new TextDecoder().decode(body)))];
  } catch {
    // A refusal would count towards Gorgias switching the integration off, and polling finds the ticket.
    return [];
  }
}

export const connect: Connect = (environment) => {
  const settings = readSettings(environment);
  const { baseUrl, timeoutMs } = settings;
  const { authorization, refreshTokens } = signInFor(settings);
  const client = helpdeskClient({ title: "Gorgias", baseUrl, timeoutMs, authorization });
  const gorgias: Helpdesk<GorgiasTicket> = {
    name: "gorgias",
    title: "Gorgias",
    trustsSenders: settings.trustsSenders,
    ticketUrl: (ticketId) => `https://${settings.domain}/app/ticket/${ticketId}`,
    requestId: (_ticketId, messageId) => `gorgias-${messageId}`,
    ticketsInWebhook: (request) => ticketsInWebhook(request, settings.webhookSecret),
    changes: (since, cursor) => changedTickets(client, since, cursor),
    readTicket: (ticketId) => readTicket(client, ticketId),
    async download({ url }, mostBytes) {
      const [, path] = UPLOADS.exec(url) ?? [];
      return path ? client.download(new URL(`/api/attachment/download${path}`, baseUrl).href, mostBytes) : undefined;
    },
    post: (ticket, post) => postMessage(client, settings, ticket, post),
    async addTags({ id }, names) {
      await client.json(z.unknown(), "POST", `/api/tickets/${id}/tags`, { body: { names } });
    },
    check: () => checkGorgias(client, settings),
  };
  const connector = connectHelpdesk(gorgias);
  let releaseStore: (() => void) | undefined;
  return {
    ...connector,
    async attach(engine) {
      releaseStore ??= refreshTokens?.keepIn(engine.store);
      await connector.attach?.(engine);
    },
    async close() {
      releaseStore?.();
      releaseStore = undefined;
    },
  };
};
