import { randomUUID } from "node:crypto";
import { InputError, messageOf, StoreError } from "../../base/errors.ts";
import { isRefusal, type Refusal, refuse } from "../../base/refusal.ts";
import { type Engine, now } from "../../engine/engine.ts";
import { audit, type Change } from "../../ledger/audit.ts";
import { verifyAudit } from "../../ledger/audit-trail.ts";
import { readMeta, writeMeta } from "../../store/meta.ts";
import { openStore } from "../../store/open-store.ts";
import type { Db, Store } from "../../store/store.ts";
import { copyTables } from "./copy-tables.ts";
import { RETIREMENT, type Retirement, retire, retirementOf, revive } from "./retire.ts";
import { postgresColumns, postgresSchema, rowsIn, sqliteTables } from "./tables.ts";

const ARRIVAL = "moved_from";

export interface Move {
  from: string;
  to: string;
  /** The rows moved, by table. */
  tables: Record<string, number>;
}

/** `meta` is not counted: opening a database is enough to put something there. */
async function whyNotEmpty(target: Db, tables: readonly string[]): Promise<Refusal | undefined> {
  for (const table of tables.filter((name) => name !== "meta"))
    if ((await postgresColumns(target, table)).length > 0 && (await rowsIn(target, table)) > 0)
      return refuse("conflict", `Nothing was moved, because the target is not empty: it has rows in ${table}.`);
  return undefined;
}

async function fill(change: Change, source: Db, tables: readonly string[], id: string): Promise<Refusal | undefined> {
  const { tx } = change;
  const occupied = await whyNotEmpty(tx, tables);
  if (occupied) return occupied;
  await tx.deleteFrom("meta").execute();
  await copyTables(source, tx, tables);
  const chain = await verifyAudit(tx);
  if (!chain.ok) throw new StoreError(`Nothing was moved, because the audit trail does not verify. ${chain.problem}`);
  await tx.deleteFrom("meta").where("key", "=", RETIREMENT).execute();
  await writeMeta(tx, ARRIVAL, id);
  await audit(change, { type: "store.moved", facts: { entries: chain.entries, head: chain.head } });
  return undefined;
}

function beginMove(source: Store, to: string): Promise<Retirement | Refusal> {
  return source.write(async (tx) => {
    const earlier = await retirementOf(tx);
    if (earlier?.finished) return refuse("conflict", `${source.place} has already been moved to ${earlier.to}.`);
    if (earlier && earlier.to !== to)
      return refuse("conflict", `A move to ${earlier.to} was interrupted. Run it again with that same database.`);
    const retirement = earlier ?? { id: randomUUID(), to, finished: false };
    await retire(tx, retirement);
    return retirement;
  });
}

/**
 * Two databases cannot commit together, so the old one is retired first and revived only when the new one is known
 * not to have committed. A crash in between leaves neither paying, never both, and running it again settles it.
 */
async function moveInto(engine: Engine, target: Store, by: string): Promise<Move | Refusal> {
  const source = engine.store;
  // PostgreSQL works `paid_by_day` out from the actions.
  const names = (await sqliteTables(source.db)).flatMap(({ name }) => (name === "paid_by_day" ? [] : name));
  const retirement = await beginMove(source, `${target.place} (schema ${await postgresSchema(target.db)})`);
  if (isRefusal(retirement)) return retirement;

  let mayBeThere = true;
  try {
    const refusal = await target.write(async (tx) => {
      if ((await readMeta(tx, ARRIVAL)) === retirement.id) return undefined;
      mayBeThere = false;
      const refused = await fill({ tx, at: now(engine), by }, source.db, names, retirement.id);
      mayBeThere = !refused;
      return refused;
    });
    if (refusal) return refusal;
  } catch (error) {
    if (!mayBeThere) throw error;
    throw new StoreError(`${messageOf(error)} ${source.place} stays read-only until this command is run again.`);
  } finally {
    if (!mayBeThere) await source.write(revive);
  }

  await source.write((tx) => retire(tx, { ...retirement, finished: true }));
  const tables: Move["tables"] = {};
  for (const name of names) tables[name] = await rowsIn(source.db, name);
  return { from: source.place, to: target.place, tables };
}

/** Moves a SQLite store, whole or not at all, into an empty PostgreSQL database, and leaves the old one read-only. */
export async function moveStore(engine: Engine, url: string, by: string): Promise<Move | Refusal> {
  if (engine.store.dialect !== "sqlite")
    throw new InputError("only a SQLite store can be moved; unset DATABASE_URL, and name its folder with --data");
  if (!/^postgres(ql)?:\/\//.test(url)) throw new InputError("the target must be given as postgres://user@host/name");
  const target = await openStore({ database: url });
  return moveInto(engine, target, by).finally(target.close);
}
