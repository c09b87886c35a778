import type { Migration } from "./dialect.ts";

const SUMS = `select automatic_day as day, currency, cast(sum(amount) as bigint) as amount from actions
  where automatic_day is not null and status <> 'cancelled' group by automatic_day, currency`;

const count = (row: "new" | "old", sign: "+" | "-"): string =>
  `insert into paid_by_day select ${row}.automatic_day, ${row}.currency, ${sign}${row}.amount
     where ${row}.automatic_day is not null and ${row}.status <> 'cancelled'
     on conflict do update set amount = amount + excluded.amount;`;

/**
 * What has been paid with no signature on each day, for the daily cap. SQLite keeps a running sum. On PostgreSQL every
 * payout would wait for that one row, so it is a view. Part of format 7.
 */
export const paidByDay: Migration = (dialect) =>
  dialect === "postgres"
    ? [`create view paid_by_day as ${SUMS}`]
    : [
        `create table paid_by_day (
           day text not null, currency text not null, amount integer not null, primary key (day, currency)) without rowid`,
        `insert into paid_by_day ${SUMS}`,
        "drop index actions_by_day",
        `create trigger paid_by_day_insert after insert on actions begin ${count("new", "+")} end`,
        `create trigger paid_by_day_delete after delete on actions begin ${count("old", "-")} end`,
        `create trigger paid_by_day_update after update of status, automatic_day, currency on actions
           when new.status = 'cancelled' or new.automatic_day is not old.automatic_day or new.currency is not old.currency
           begin ${count("old", "-")} ${count("new", "+")} end`,
      ];
