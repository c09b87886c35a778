export type DialectName = "sqlite" | "postgres";

/** A migration gives its statements for one database. Once released it is never edited. */
export type Migration = (dialect: DialectName) => string[];

/** A trigger that aborts the statement with `message` when `condition` holds. */
export function guard(
  dialect: DialectName,
  trigger: { name: string; event: string; table: string; condition: string; message: string },
): string[] {
  const { name, event, table, condition, message } = trigger;
  if (dialect === "sqlite") {
    return [
      `create trigger ${name} ${event} on ${table} when ${condition} begin select raise(abort, '${message}'); end`,
    ];
  }
  return [
    `create function ${name}() returns trigger language plpgsql as $$
     begin if ${condition} then raise exception '${message}'; end if; return coalesce(new, old); end $$`,
    `create trigger ${name} ${event} on ${table} for each row execute function ${name}()`,
  ];
}

export function appendOnly(dialect: DialectName, table: string): string[] {
  return ["update", "delete"].flatMap((verb) =>
    guard(dialect, {
      name: `${table}_no_${verb}`,
      event: `before ${verb}`,
      table,
      condition: "true",
      message: `rows of ${table} are never changed or removed`,
    }),
  );
}

/** In SQLite only `integer` makes a primary key the row's own id; in PostgreSQL that type is too small. */
export function serialKey(dialect: DialectName): string {
  return `${dialect === "sqlite" ? "integer" : "bigint"} primary key`;
}
