import {
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { type RunText, withShortCut } from "../prepared.ts";
import type { Tables } from "../schema.ts";
import type { Db, Store } from "../store.ts";
import { runTransaction } from "../transaction.ts";
import { Connection } from "./connection.ts";
import { GroupCommit } from "./group-commit.ts";

const LOCK_WAIT_MS = 15_000;

function unsupported(): never {
  throw new Error("Use the store's write for a transaction, and pages for a stream");
}

function kyselyOver(run: RunText): Db {
  const connection: DatabaseConnection = {
    executeQuery: async ({ sql, parameters }) => run(sql, parameters),
    streamQuery: unsupported,
  };
  const own = { acquireConnection: async () => connection, beginTransaction: unsupported };
  return new Kysely<Tables>({
    dialect: {
      createDriver: () => Object.assign(new DummyDriver(), own),
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
}

export function openSqlite(path: string, lockWaitMs = LOCK_WAIT_MS): Store {
  const connection = new Connection(path, lockWaitMs);
  const writes = new GroupCommit(connection);
  const runInWrite: RunText = (text, parameters) => {
    if (!connection.inTransaction) throw new Error("The transaction has ended");
    return connection.run(text, parameters);
  };
  const runWhenFree: RunText = (text, parameters) => connection.whenFree(() => connection.run(text, parameters));
  const inWrite = kyselyOver(runInWrite);
  return {
    dialect: "sqlite",
    place: path,
    db: withShortCut(kyselyOver(runWhenFree), runWhenFree),
    write: (work) => writes.add(() => runTransaction(withShortCut(inWrite.withoutPlugins(), runInWrite), work)),
    close: () => writes.finished().then(() => connection.close()),
  };
}
