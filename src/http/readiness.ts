import { randomBytes } from "node:crypto";
import { access, constants } from "node:fs/promises";
import { sql } from "kysely";
import { StoreError } from "../base/errors.ts";
import { RETIREMENT } from "../operations/store/retire.ts";
import { LOCKS } from "../store/lock-names.ts";
import { writeMeta } from "../store/meta.ts";
import { MIGRATIONS } from "../store/migrations/all.ts";
import type { Store } from "../store/store.ts";

const RECHECK_AFTER_MS = 1000;
const LONGEST_CHECK_MS = 4500;
/** SQLite reports a quota or a limit on file size as an I/O error. The last is PostgreSQL's `disk_full`. */
const OUT_OF_SPACE = /^(SQLITE_FULL|SQLITE_IOERR|53100)/;
const SPACE_PROBE = "space_probe";
/** More than a case needs, so that the last few free pages do not pass for a mended disk. */
const SPACE_PROBE_BYTES = 256 * 1024;
const UNREACHABLE = "The database cannot be reached.";

/** The store answers, but is no longer this node's to use. The message names no place, so anybody may be told it. */
export class StoreGone extends StoreError {}

async function assertCurrent({ db }: Store): Promise<void> {
  const rows = await db.selectFrom("meta").selectAll().where("key", "in", ["format", RETIREMENT]).execute();
  if (rows.some(({ key, value }) => key === RETIREMENT && value))
    throw new StoreGone("The store has been moved to another database.");
  if (rows.some(({ key, value }) => key === "format" && Number(value) > MIGRATIONS.length))
    throw new StoreGone("The store has been upgraded by a newer Redress.");
}

/** Asked without writing, so that it never waits behind a long write, and costs no fsync. */
async function isWritable({ db, dialect, place }: Store): Promise<boolean> {
  if (dialect === "postgres") {
    const { rows } = await sql<{ setting: string }>`select current_setting('transaction_read_only') as setting`.execute(
      db,
    );
    return rows[0]?.setting === "off";
  }
  if (place === ":memory:") return true;
  return access(place, constants.W_OK).then(
    () => true,
    () => false,
  );
}

const isOutOfSpace = (error: unknown): boolean => error instanceof StoreError && OUT_OF_SPACE.test(String(error.cause));

async function canGrow(store: Store): Promise<boolean> {
  try {
    for (const value of [randomBytes(SPACE_PROBE_BYTES / 2).toString("hex"), ""])
      await store.write((tx) => writeMeta(tx, SPACE_PROBE, value), [LOCKS.meta(SPACE_PROBE)]);
    return true;
  } catch (error) {
    if (isOutOfSpace(error)) return false;
    throw error;
  }
}

/** Whether this node should be sent requests. */
export class Readiness {
  readonly #store: Store;
  #checking: Promise<void> | undefined;
  #trustedUntil = 0;
  #wasOutOfSpace = false;
  #tryingSpace: Promise<boolean> | undefined;
  isStopping = false;

  constructor(store: Store) {
    this.#store = store;
  }

  /** A store that was moved or upgraded can still be read, but what it says is out of date. Asks once a second at most. */
  assertStoreIsCurrent(): Promise<void> | undefined {
    return performance.now() < this.#trustedUntil ? undefined : this.recheckStore();
  }

  recheckStore(): Promise<void> {
    this.#checking ??= assertCurrent(this.#store)
      .then(
        () => {
          this.#trustedUntil = performance.now() + RECHECK_AFTER_MS;
        },
        (error: unknown) => {
          this.#trustedUntil = 0;
          throw error;
        },
      )
      .finally(() => {
        this.#checking = undefined;
      });
    return this.#checking;
  }

  /** After a write has failed for lack of space, the node is not ready until a trial write succeeds. */
  noteFailure(error: unknown): void {
    this.#wasOutOfSpace ||= isOutOfSpace(error);
  }

  async #hasSpace(): Promise<boolean> {
    if (!this.#wasOutOfSpace) return true;
    this.#tryingSpace ??= canGrow(this.#store).finally(() => {
      this.#tryingSpace = undefined;
    });
    this.#wasOutOfSpace = !(await this.#tryingSpace);
    return !this.#wasOutOfSpace;
  }

  /** Why not, in words that anybody may read. */
  async problem(): Promise<string | undefined> {
    if (this.isStopping) return "This node is shutting down.";
    let timer: NodeJS.Timeout | undefined;
    return new Promise<string | undefined>((answer) => {
      timer = setTimeout(answer, LONGEST_CHECK_MS, UNREACHABLE);
      Promise.all([isWritable(this.#store), this.#hasSpace(), this.recheckStore()]).then(
        ([writable, hasSpace]) => answer(writable && hasSpace ? undefined : "The database cannot be written."),
        (error: unknown) => answer(error instanceof StoreGone ? error.message : UNREACHABLE),
      );
    }).finally(() => clearTimeout(timer));
  }
}
