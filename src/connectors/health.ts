import { type RawBuilder, sql } from "kysely";
import { messageOf } from "../base/errors.ts";
import type { Instant } from "../base/time.ts";
import { type Engine, now } from "../engine/engine.ts";
import { LOCKS } from "../store/lock-names.ts";
import { readMeta, writeMeta } from "../store/meta.ts";
import type { Db, Tx } from "../store/store.ts";

const LONGEST_PROBLEM = 500;

/** Why a connector's background work fails. It is stored, so that every node and `doctor` see it. */
export interface Trouble {
  since: Instant;
  problem: string;
}

const keyOf = (connector: string): string => `trouble:${connector}`;

const isAbout = (connector: string): RawBuilder<boolean> =>
  sql<boolean>`(key = ${keyOf(connector)} or key like ${`${keyOf(connector)}/%`})`;

export async function troubleOf(db: Db, connector: string): Promise<Trouble | undefined> {
  const stored = await readMeta(db, keyOf(connector));
  return stored ? JSON.parse(stored) : undefined;
}

/** The connector's own trouble, and that of each of its jobs, which are noted as `CONNECTOR/JOB`. */
export async function troublesOf(db: Db, connector: string): Promise<Trouble[]> {
  const rows = await db.selectFrom("meta").select("value").where(isAbout(connector)).where("value", "!=", "").execute();
  const troubles = rows.map(({ value }): Trouble => JSON.parse(value));
  return troubles
    .sort((one, other) => one.since.localeCompare(other.since))
    .filter(({ problem }, index) => troubles.findIndex((each) => each.problem === problem) === index);
}

export async function forgetTroubles(tx: Tx, connector: string): Promise<void> {
  await tx.deleteFrom("meta").where(isAbout(connector)).execute();
}

/** With no `problem`, the trouble is over. It writes only when something has changed. */
export async function noteTrouble(engine: Engine, connector: string, problem?: string): Promise<void> {
  const known = await troubleOf(engine.store.db, connector);
  const text = problem?.replaceAll("\0", "").slice(0, LONGEST_PROBLEM);
  if (known?.problem === text) return;
  const trouble = text === undefined ? "" : JSON.stringify({ since: known?.since ?? now(engine), problem: text });
  await engine.store.write((tx) => writeMeta(tx, keyOf(connector), trouble), [LOCKS.meta(keyOf(connector))]);
}

/** Runs `work`, and records whether it failed. Its errors must hold no secret and no customer's words. */
export async function watchingHealth(engine: Engine, connector: string, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    await noteTrouble(engine, connector, messageOf(error));
    throw error;
  }
  await noteTrouble(engine, connector);
}
