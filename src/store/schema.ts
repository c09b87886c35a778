import type { Generated } from "kysely";
import type { Instant } from "../base/time.ts";
import type { Minor } from "../money/amount.ts";
import type { ActionStatus, Claim, EntryKind } from "../shop/books.ts";

/** JSON as text, and true or false as 1 or 0: both databases then hold the same values. */
type Json = string;
type Flag = 0 | 1;

/** A row that the database numbers. On PostgreSQL the numbers can have gaps, and need not commit in order. */
export type Numbered<Row> = Omit<Row, "seq"> & { seq: Generated<number> };

interface RecordRow {
  id: string;
  data: Json;
  /** What the shop last said. It is kept only once Redress has edited `data`, to merge the next import. */
  baseline: Json | null;
}

export interface ActionRow {
  seq: number;
  id: string;
  case_id: string;
  order_id: string | null;
  asker: string | null;
  type: string;
  remedy: string;
  status: ActionStatus;
  /** Reserved, and waiting for the goods. */
  held: Flag;
  kind: EntryKind | null;
  amount: Minor | null;
  currency: string | null;
  payment_id: string | null;
  method_id: string | null;
  /** The database refuses a row that takes the sum under its `bound_key`, since `bound_since`, past `bound`. */
  bound_key: string | null;
  bound: Minor | null;
  bound_since: Instant | null;
  /** The shop's day on which it was approved with no signature. */
  automatic_day: string | null;
  provider: string | null;
  provider_ref: string | null;
  /** It may have reached the provider, which must be asked before it is sent again. */
  sent: Flag;
  attempts: number;
  /** Counts the idempotency keys that are spent. */
  key_round: number;
  /** When it next needs work. While a worker has it, this is the end of the lease. */
  due_at: Instant | null;
  problem: string | null;
  created_at: Instant;
  updated_at: Instant;
  data: Json;
}

/** A label that was bought. Its cost is the shop's own, and no part of any order's books. */
export interface LabelRow {
  /** The id of the action that bought it. */
  id: string;
  case_id: string;
  amount: Minor;
  currency: string;
  status: "bought" | "voiding" | "voided" | "void_refused";
  bought_at: Instant;
  /** When the carrier is next asked where its parcel is. */
  check_at: Instant | null;
}

export interface CaseRow {
  seq: number;
  id: string;
  version: number;
  status: string;
  gate: string;
  outcome: string;
  intent: string;
  topic: string | null;
  /** Its place in `PRIORITIES`, so that urgent cases sort first. */
  priority: number;
  conversation_id: string;
  ticket_key: string | null;
  asker: string | null;
  order_id: string | null;
  /** It asked for an action, and was rejected or denied. */
  refused: Flag;
  amount: Minor | null;
  currency: string | null;
  policy_version: number;
  opened_by: string;
  assignee: string | null;
  created_at: Instant;
  updated_at: Instant;
  resolved_at: Instant | null;
  expires_at: Instant | null;
  /** What a queue shows, so that a list need not read `data`. */
  summary: Json;
  data: Json;
}

export interface AuditRow {
  seq: number;
  format: number;
  at: Instant;
  type: string;
  actor: string;
  case_id: string | null;
  facts: Json;
  details_digest: string | null;
  previous: string;
  hash: string;
}

/** A provider's page on which a charge can be paid. */
export interface CheckoutRow {
  /** The provider's id for it. */
  id: string;
  action_id: string;
  case_id: string;
  provider: string;
  url: string;
  created_at: Instant;
  /** When to ask after it next. `null` once it is paid or closed. */
  due_at: Instant | null;
}

/** A confirmation link. It outlives its place on the case, to count letters and to hear "This wasn't me". */
export interface ProofLinkRow {
  id: string;
  case_id: string;
  email_key: string;
  to_writer: 0 | 1;
  created_at: Instant;
}

/** A helpdesk's ticket. It holds nothing personal. */
export interface TicketRow {
  system: string;
  ticket_id: string;
  url: string;
  /** Its follow-up, or the ticket that it was merged into. */
  continued_in: string | null;
  agent_answered_at: Instant | null;
  /** Set while it has to be read. */
  due_at: Instant | null;
  hints: number;
  failures: number;
  problem: string | null;
}

export interface Tables {
  checkouts: CheckoutRow;
  meta: { key: string; value: string };
  policies: { version: number; source: string; published_at: Instant; published_by: string; note: string | null };
  customers: RecordRow & {
    id_key: string;
    email_key: string | null;
    contact_changed_at: Instant | null;
    name_words: string | null;
    phone_digits: string | null;
  };
  orders: RecordRow & {
    id_key: string;
    number_key: string | null;
    digits: string | null;
    customer_id: string | null;
    email_key: string | null;
    placed_at: Instant;
    returned: Flag;
    tracking_words: string | null;
  };
  products: RecordRow;
  variants: { id: string; product_id: string };
  product_words: { word: string; product_id: string };
  subscriptions: RecordRow & { customer_id: string | null };
  cases: Numbered<CaseRow>;
  case_search: { rowid: number; words: string };
  requests: { key: string; digest: string; case_id: string };
  /** HTTP requests that came with an `Idempotency-Key` and changed something. */
  idempotent_requests: {
    /** A digest of the caller, the route and the key. */
    id: string;
    /** A digest of the content. */
    digest: string;
    state: "running" | "done" | "interrupted";
    /** Encrypted. Absent on a request that is done if its reply was too long, or somebody has since been erased. */
    reply: string | null;
    created_at: Instant;
  };
  checkpoints: { case_id: string; version: number; graph: string; data: Json };
  messages: {
    seq: Generated<number>;
    conversation_id: string;
    case_id: string;
    author: "customer" | "shop";
    kind: string;
    text: string;
    at: Instant;
  };
  attachments: { id: string; case_id: string; name: string; type: string; content: Uint8Array };
  actions: Numbered<ActionRow>;
  return_labels: LabelRow;
  helpdesk_tickets: TicketRow;
  claims: {
    action_id: string;
    case_id: string;
    order_id: string;
    asker: string | null;
    use: Claim["use"];
    line_id: string | null;
    shipment_id: string | null;
    quantity: number;
    value: Minor;
    /** The units bought on the line. The database refuses claims that add up to more. */
    bound: number;
  };
  /** The automatic payouts that stand, summed by the database. */
  paid_by_day: { day: string; currency: string; amount: number };
  stock_holds: { action_id: string; variant_id: string; quantity: number };
  api_keys: {
    id: string;
    name: string;
    role: string;
    digest: string;
    created_at: Instant;
    created_by: string;
    revoked_at: Instant | null;
  };
  staff: {
    id: string;
    name: string;
    email: string;
    emailVerified: Flag;
    role: string;
    createdAt: Instant;
    updatedAt: Instant;
  };
  staff_sessions: {
    id: string;
    userId: string;
    createdAt: Instant;
    expiresAt: Instant;
    /** When it gave the member's code. */
    factorAt: Instant | null;
    /** Sealed. Of a second factor that is being set up. */
    pendingSeed: string | null;
  };
  staff_factors: {
    staff_id: string;
    /** Sealed. */
    seed: string;
    /** The half minute of the last code used. Only a later one is accepted. */
    last_step: number;
  };
  staff_recovery_codes: { digest: string; staff_id: string };
  staff_guesses: { staff_id: string; secret: string; failures: number; locked_until: Instant | null };
  staff_links: { id: string; value: string };
  staff_accounts: { userId: string; password: string | null };
  presence: { case_id: string; name: string; seen_at: Instant };
  chat_threads: {
    digest: string;
    conversation_id: string;
    asker: string | null;
    email_key: string | null;
    /** Until somebody signs in: a keyed hash of the day and the network address, for quotas. */
    visitor: string | null;
    expires_at: Instant;
  };
  proof_links: ProofLinkRow;
  proof_tokens: { digest: string; link_id: string };
  chat_codes: {
    id: string;
    asker: string | null;
    email_key: string;
    digest: string;
    tries: number;
    created_at: Instant;
  };
  articles: {
    seq: number;
    id: string;
    title: string;
    /** Markdown. */
    text: string;
    language: string | null;
    version: number;
    /** The case whose reply it was saved from. */
    case_id: string | null;
    updated_at: Instant;
    updated_by: string;
  };
  reader_examples: {
    seq: number;
    id: string;
    text: string;
    /** The topic or the intent that a reviewer gave it. */
    label: string;
    status: "pending" | "live";
    case_id: string | null;
    asker: string | null;
    created_at: Instant;
    created_by: string;
  };
  audit: AuditRow;
  audit_details: { seq: number; subject: string | null; salt: string; data: Json };
}
