import { type Answer, type Call, serveWithFaults } from "../helpdesks/faults.ts";
import type { LocalHelpdesk, Writing, Written } from "../helpdesks/local-helpdesk.ts";

export const SUPPORT = "help@fjord.example";
const USER = { id: 1, email: "redress@fjord.example" };
const AGENT = { id: 2, email: "sam@fjord.example" };
const SECRET = "a-secret-of-the-shops-own";
const API_KEY = "9f1c2e-key";
const REFRESH_TOKEN = "refresh-5b7";

const basic = (user: string, password: string) => `Basic ${btoa(`${user}:${password}`)}`;
const problem = (status: number, msg: string): Answer => ({ status, body: { error: { msg } } });

interface Person {
  id: number;
  email: string | null;
}

interface Address {
  address: string;
}

interface Message {
  id: number;
  channel: string;
  from_agent: boolean;
  created_datetime: string;
  sender: Person;
  body_text?: string | null;
  source?: { type: string; from: Address; to: Address[]; cc?: Address[] };
  sent_datetime?: string | null;
  failed_datetime?: string | null;
  [field: string]: unknown;
}

interface Ticket {
  id: number;
  subject: string | null;
  status: string;
  spam: boolean;
  customer: Person;
  tags: { name: string }[];
  messages: Message[];
  created_datetime: string;
  updated_datetime: string;
  trashed_datetime: string | null;
}

interface Integration {
  id: number;
  type: string;
  deactivated_datetime?: string;
  meta?: Address;
  http?: { url: string };
}

/** Gorgias's REST API, as its reference describes it: the parts that Redress calls, with their refusals. */
export async function startGorgias(clock: () => Date) {
  const tickets = new Map<string, Ticket>();
  const merged = new Map<string, string>();
  const customers = new Map<string, Person>();
  const uploads = new Map<string, Uint8Array>();
  const tokens = new Set<string>();
  const integrations: Integration[] = [
    { id: 11, type: "gmail", meta: { address: SUPPORT } },
    { id: 12, type: "gorgias_chat" },
    { id: 13, type: "http", http: { url: "https://redress.fjord.example/webhooks/gorgias" } },
  ];
  /** Gorgias sends a message some time after creating it. With `holdsMail`, not until the test says. */
  const state = { pageSize: 100, holdsMail: false, rotatesTokens: false, refreshToken: REFRESH_TOKEN };
  let lastId = 100;
  const nextId = () => (lastId += 1);
  /** With microseconds and no offset, as Gorgias writes times. */
  const stamp = () => clock().toISOString().replace("Z", "000");

  function ticketAt(id: string) {
    const ticket = tickets.get(id);
    if (!ticket) throw new Error(`The local Gorgias has no ticket ${id}`);
    return ticket;
  }

  const change = (id: string, fields: Partial<Ticket>) =>
    Object.assign(ticketAt(id), { updated_datetime: stamp() }, fields);

  function add(ticketId: string, fields: Pick<Message, "channel" | "from_agent" | "sender"> & Partial<Message>) {
    const message: Message = {
      ...{ id: nextId(), ticket_id: Number(ticketId), created_datetime: stamp(), public: true, attachments: null },
      ...{ external_id: null, rule_id: null, headers: null, sent_datetime: stamp(), failed_datetime: null },
      ...fields,
    };
    change(ticketId, {}).messages.push(message);
    return message;
  }

  function customerWrites(writing: Writing & { channel?: string; fields?: Partial<Message> }): Written {
    const { from, text, subject = null, files = [], authenticated, fields } = writing;
    const { channel = authenticated ? "chat" : "email" } = writing;
    const sender = customers.get(from) ?? { id: nextId(), email: from || null };
    customers.set(from, sender);
    const ticketId = writing.ticketId ?? String(nextId());
    if (!writing.ticketId)
      tickets.set(ticketId, {
        ...{ id: Number(ticketId), subject, status: "open", spam: false, customer: sender, tags: [], messages: [] },
        ...{ created_datetime: stamp(), updated_datetime: stamp(), trashed_datetime: null },
      });
    const attachments = files.map(({ name, type, content }) => {
      const path = `/Jak1uM7ama/${nextId()}-${encodeURIComponent(name)}`;
      uploads.set(path, content);
      return { url: `https://uploads.gorgias.io${path}`, name, size: content.length, content_type: type };
    });
    const isMail = channel === "email";
    const { id } = add(ticketId, {
      ...{ channel, via: channel === "chat" ? "gorgias_chat" : channel, from_agent: false, sender, subject },
      ...{ body_text: text, stripped_text: text, attachments, integration_id: isMail ? 11 : 12 },
      auth_customer_identity: authenticated ? { service: { name: "shopify" }, identifier: from } : null,
      source: {
        type: channel,
        from: { address: isMail ? from : `visitor-${sender.id}` },
        to: [{ address: isMail ? SUPPORT : "widget-12" }],
      },
      ...fields,
    });
    change(ticketId, { status: "open" });
    return { ticketId, messageId: String(id) };
  }

  function listTickets({ searchParams: query }: URL): Answer {
    const limit = Math.min(Number(query.get("limit") ?? 30), state.pageSize);
    const field = query.get("order_by") === "updated_datetime:desc" ? "updated_datetime" : "created_datetime";
    const placeOf = (ticket: Ticket) => `${ticket[field]} ${String(ticket.id).padStart(9, "0")}`;
    const after = query.has("cursor") ? atob(query.get("cursor") ?? "") : "~";
    const rest = [...tickets.values()]
      .filter((ticket) => placeOf(ticket) < after && !(ticket.trashed_datetime && query.get("trashed") === "false"))
      .sort((a, b) => placeOf(b).localeCompare(placeOf(a)));
    const last = rest[limit] && rest[limit - 1];
    const data = rest.slice(0, limit).map(({ messages, ...ticket }) => ({
      ...ticket,
      messages_count: messages.length,
      last_message_datetime: messages.at(-1)?.created_datetime,
      last_sent_message_not_delivered: Boolean(messages.findLast((each) => each.from_agent)?.failed_datetime),
    }));
    return { status: 200, body: { object: "list", data, meta: { next_cursor: last ? btoa(placeOf(last)) : null } } };
  }

  function createMessage(ticketId: string, fields: Message): Answer {
    const { channel, source, sender, via, from_agent, external_id } = fields;
    if (!channel || !via || from_agent === undefined || String(external_id).length > 255)
      return problem(400, "Failed to create message.");
    if (sender?.email !== USER.email) return problem(400, "The sender is not a user of this account.");
    const isNote = channel === "internal-note";
    if (!isNote && !source?.to?.[0]?.address) return problem(400, "The message has no recipient.");
    if (channel === "email" && !integrations.some(({ meta }) => meta?.address === source?.from?.address))
      return problem(400, "No email integration has that address.");
    const message = add(ticketId, { ...fields, sender: USER, public: !isNote, sent_datetime: null });
    const body = structuredClone(message);
    if (!isNote && !state.holdsMail) message.sent_datetime = stamp();
    return { status: 201, body };
  }

  function grant({ headers, body }: Call): Answer {
    const form = new URLSearchParams(body);
    if (headers.get("authorization") !== basic("app", "app-secret"))
      return { status: 401, body: { error: "invalid_client" } };
    if (form.get("grant_type") !== "refresh_token" || form.get("refresh_token") !== state.refreshToken)
      return { status: 400, body: { error: "invalid_grant" } };
    const access_token = `token-${nextId()}`;
    tokens.add(`Bearer ${access_token}`);
    if (state.rotatesTokens) state.refreshToken = `rotated-${nextId()}`;
    const rotated = state.rotatesTokens && { refresh_token: state.refreshToken };
    return { status: 200, body: { access_token, token_type: "Bearer", expires_in: 86_400, ...rotated } };
  }

  function answer(call: Call): Answer {
    const { method, url, headers } = call;
    const route = `${method} ${url.pathname.replace(/\/\d+(?=\/|$)/, "/ID")}`;
    if (route === "POST /oauth/token") return grant(call);
    const file = uploads.get(url.pathname.replace(/^\/(signed|api\/attachment\/download)/, ""));
    if (file && url.pathname.startsWith("/signed/")) return { status: 200, body: file };
    const authorization = headers.get("authorization") ?? "";
    if (authorization !== basic(USER.email, API_KEY) && !tokens.has(authorization))
      return problem(401, "Unauthorized.");
    if (file) return { status: 307, headers: { location: url.href.replace("/api/attachment/download", "/signed") } };
    if (route === "GET /api/tickets") return listTickets(url);
    if (route === "GET /api/integrations")
      return { status: 200, body: { data: integrations, meta: { next_cursor: null } } };

    const id = url.pathname.split("/")[3] ?? "";
    if (merged.has(id))
      return { ...problem(301, "ticket_merged"), headers: { location: `/api/tickets/${merged.get(id)}` } };
    const ticket = tickets.get(id);
    if (!ticket) return problem(404, "The resource was not found.");
    if (route === "GET /api/tickets/ID") return { status: 200, body: structuredClone(ticket) };
    if (headers.get("content-type") !== "application/json") return problem(415, "Send JSON.");
    const fields = JSON.parse(call.body);
    if (route === "PUT /api/tickets/ID") return { status: 202, body: change(id, { status: fields.status }) };
    if (route === "POST /api/tickets/ID/messages") return createMessage(id, fields);
    if (route !== "POST /api/tickets/ID/tags") return problem(405, "The method is not allowed.");
    const names = new Set<string>([...ticket.tags.map(({ name }) => name), ...fields.names]);
    change(id, { tags: [...names].map((name) => ({ name })) });
    return { status: 201 };
  }

  const { origin, faults } = await serveWithFaults(answer);
  const account = {
    GORGIAS_DOMAIN: "fjord",
    GORGIAS_API_URL: origin,
    GORGIAS_EMAIL: USER.email,
    GORGIAS_WEBHOOK_SECRET: SECRET,
  };
  const posted = (id: string) => ticketAt(id).messages.filter(({ sender }) => sender === USER);
  const textsOf = (id: string, isPublic: boolean) =>
    posted(id).flatMap((message) => (message.public === isPublic ? (message.body_text ?? "") : []));
  const shopWrites = (id: string, body_text: string, fields: Partial<Message> = {}) =>
    void add(id, { channel: "email", via: "helpdesk", from_agent: true, sender: AGENT, body_text, ...fields });

  const shared: LocalHelpdesk = {
    name: "gorgias",
    environment: {
      ...account,
      GORGIAS_CLIENT_ID: "app",
      GORGIAS_CLIENT_SECRET: "app-secret",
      GORGIAS_REFRESH_TOKEN: REFRESH_TOKEN,
    },
    faults,
    customerWrites,
    agentAnswers: shopWrites,
    close: (id) => void change(id, { status: "closed" }),
    webhookFor: ({ ticketId }, secret = SECRET) => ({
      body: Buffer.from(JSON.stringify({ ticket_id: ticketId })),
      headers: new Headers({ "X-Redress-Secret": secret }),
    }),
    replies: (id) => textsOf(id, true),
    notes: (id) => textsOf(id, false),
    tags: (id) => ticketAt(id).tags.map(({ name }) => name),
    expireTokens: () => tokens.clear(),
  };
  return {
    ...shared,
    withApiKey: { ...account, GORGIAS_API_KEY: API_KEY },
    state,
    integrations,
    customerWrites,
    shopWrites,
    posted,
    ticket: ticketAt,
    change,
    merge(id: string, intoId: string) {
      change(intoId, {}).messages.push(...ticketAt(id).messages);
      tickets.delete(id);
      merged.set(id, intoId);
    },
  };
}
