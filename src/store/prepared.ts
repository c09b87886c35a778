import {
  type Compilable,
  type CompiledQuery,
  type Insertable,
  type KyselyPlugin,
  OperationNodeTransformer,
  type PrimitiveValueListNode,
  type QueryResult,
  ValueListNode,
  ValueNode,
} from "kysely";
import type { Tables } from "./schema.ts";
import type { Db } from "./store.ts";

/** A stand-in for a value is this, followed by the value's name. */
const MARK = "\0";

const nodeOf = (value: unknown): ValueNode =>
  String(value).startsWith(MARK) ? ValueNode.create(value) : ValueNode.createImmediate(value);

/** Writes constants into the text. SQLite plans a statement again on every run if its limit, say, is a parameter. */
class WithConstants extends OperationNodeTransformer {
  protected override transformValue({ value }: ValueNode): ValueNode {
    return nodeOf(value);
  }

  protected override transformPrimitiveValueList({ values }: PrimitiveValueListNode): PrimitiveValueListNode {
    return ValueListNode.create(values.map(nodeOf)) as never;
  }
}

const WITH_CONSTANTS: KyselyPlugin = {
  transformQuery: ({ node }) => new WithConstants().transformNode(node),
  transformResult: async ({ result }) => result,
};

export type RunText = <Row>(
  text: string,
  parameters: readonly unknown[],
) => QueryResult<Row> | Promise<QueryResult<Row>>;

const shortCuts = new WeakMap<Db, RunText>();

/** Lets prepared statements on `db` skip Kysely, whose way to a connection costs more than SQLite's answer. */
export function withShortCut(db: Db, run: RunText): Db {
  shortCuts.set(db, run);
  return db;
}

/**
 * A statement that is built once, for the path of every case: building costs more than running. `build` gets stand-ins
 * for the values, so it may only pass them on. Each set of values that are not `undefined` has a statement of its own.
 */
export function prepared<Values extends object, Row>(
  build: (db: Db, values: Values) => Compilable<Row>,
): (db: Db, values: Values) => Promise<Row[]> {
  const statements = new Map<string, { query: CompiledQuery<Row>; names: string[] }>();
  return async (db, values) => {
    const byName = values as Record<string, unknown>;
    const given = Object.keys(byName).filter((name) => byName[name] !== undefined);
    const key = `${db.getExecutor().adapter.constructor.name} ${given}`;
    let statement = statements.get(key);
    if (!statement) {
      const standIns = Object.fromEntries(given.map((name) => [name, MARK + name])) as Values;
      const query = build(db.withPlugin(WITH_CONSTANTS), standIns).compile();
      statement = { query, names: query.parameters.map((standIn) => String(standIn).slice(MARK.length)) };
      statements.set(key, statement);
    }
    const { query, names } = statement;
    const parameters = names.map((name) => byName[name]);
    const result = shortCuts.get(db)?.<Row>(query.sql, parameters) ?? db.executeQuery<Row>({ ...query, parameters });
    return (result instanceof Promise ? await result : result).rows;
  };
}

export function preparedInsert<Table extends keyof Tables>(
  table: Table,
): (db: Db, row: Insertable<Tables[Table]>) => Promise<unknown> {
  return prepared((db, row: object) => db.insertInto(table).values(row as never));
}
