import { appendOnly, guard, type Migration, serialKey } from "./dialect.ts";

export const ledger: Migration = (dialect) => [
  `create table actions (
    seq ${serialKey(dialect)}, id text not null unique,
    case_id text not null references cases (id) deferrable initially deferred,
    order_id text, asker text, type text not null, remedy text not null,
    status text not null check (status in ('pending', 'succeeded', 'failed', 'unknown', 'cancelled')),
    held integer not null, kind text,
    amount bigint check (amount > 0 and amount = cast(amount as bigint)),
    currency text check ((amount is null) = (currency is null)),
    payment_id text, method_id text, bound_key text, bound bigint, bound_since text, automatic_day text,
    provider text, provider_ref text, sent integer not null, attempts integer not null, key_round integer not null,
    due_at text, problem text, created_at text not null, updated_at text not null, data text not null,
    check (type not in ('refund', 'store_credit') or (bound_key is not null and bound is not null)))`,
  "create index actions_by_case on actions (case_id, seq)",
  "create index actions_by_order on actions (order_id) where order_id is not null",
  "create index actions_by_bound on actions (bound_key) where bound_key is not null",
  "create index actions_by_day on actions (automatic_day, currency, status, amount) where automatic_day is not null",
  "create index actions_due on actions (due_at) where due_at is not null",
  "create index actions_charging on actions (asker) where type = 'charge'",
  ...guard(dialect, {
    name: "actions_within_bound",
    event: "after insert",
    table: "actions",
    condition: `new.bound < (select sum(amount) from actions
      where bound_key = new.bound_key and status <> 'cancelled' and created_at >= coalesce(new.bound_since, ''))`,
    message: "this payout would pass the money collected, or the cap on goodwill",
  }),
  ...guard(dialect, {
    name: "actions_keep_amount",
    event: "before update",
    table: "actions",
    condition: "new.amount <> old.amount or (old.status = 'cancelled' and new.status <> 'cancelled')",
    message: "an amount is never changed, and a cancelled action is never revived",
  }),

  `create table claims (
    action_id text not null, case_id text not null, order_id text not null, asker text, use text not null,
    line_id text, shipment_id text, quantity integer not null check (quantity >= 0), value bigint not null,
    bound integer not null)`,
  "create index claims_by_order on claims (order_id, line_id)",
  "create index claims_by_action on claims (action_id)",
  "create index claims_returned on claims (asker, order_id) where use = 'return'",
  ...guard(dialect, {
    name: "claims_within_bound",
    event: "after insert",
    table: "claims",
    condition: `new.quantity > 0 and new.bound <
      (select sum(quantity) from claims where order_id = new.order_id and line_id = new.line_id)`,
    message: "this would take back more units than were bought",
  }),

  "create table stock_holds (action_id text not null, variant_id text not null, quantity integer not null)",
  "create index stock_holds_by_variant on stock_holds (variant_id, quantity)",
  "create index stock_holds_by_action on stock_holds (action_id)",

  `create table audit (
    seq ${serialKey(dialect)}, format integer not null, at text not null, type text not null, actor text not null,
    case_id text, facts text not null, details_digest text, previous text not null, hash text not null)`,
  "create index audit_by_case on audit (case_id, seq) where case_id is not null",
  ...appendOnly(dialect, "audit"),
  `create table audit_details (seq ${serialKey(dialect)}, subject text, salt text not null, data text not null)`,
  "create index audit_details_by_subject on audit_details (subject) where subject is not null",
];
