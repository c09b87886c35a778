import Database from "better-sqlite3";

/** The columns that must differ in a copy. A copy's ids end in its number, and its counters follow the original's. */
const COPIED: Record<string, { counters?: string[]; ids?: string[] }> = {
  cases: { counters: ["seq"], ids: ["id", "conversation_id", "asker", "order_id"] },
  case_search: { counters: ["rowid"] },
  messages: { counters: ["seq"], ids: ["conversation_id", "case_id"] },
  actions: { counters: ["seq"], ids: ["id", "case_id", "order_id", "asker", "bound_key", "automatic_day"] },
  claims: { ids: ["action_id", "case_id", "order_id", "asker"] },
  audit: { counters: ["seq"], ids: ["case_id"] },
  orders: { ids: ["id", "id_key", "digits", "customer_id"] },
  customers: { ids: ["id", "id_key", "email_key"] },
};

/**
 * Grows a store `times` over by copying its rows under new ids, which takes minutes where playing the cases would take
 * hours. Tables and indexes get their real size. The copies' audit entries do not chain.
 */
export function multiplyStore(path: string, times: number): void {
  const database = new Database(path);
  database.pragma("synchronous = OFF");
  database.pragma("cache_size = -1000000");
  const one = (query: string): unknown => database.prepare(query).pluck().get();
  const statements = Object.entries(COPIED).map(([table, { counters = [], ids = [] }]) => {
    const rows = Number(one(`select max(rowid) from ${table}`));
    const named = database.prepare(`select name from pragma_table_info('${table}')`).pluck().all() as string[];
    const columns = [...new Set([...counters, ...named])];
    const values = columns.map((column) =>
      counters.includes(column)
        ? `${column} + ${rows} * cast(:copy as integer)`
        : ids.includes(column)
          ? `${column} || 'X' || :copy`
          : column,
    );
    return database.prepare(`insert into ${table} (${columns}) select ${values} from ${table} where rowid <= ${rows}`);
  });
  const copyOnce = database.transaction((copy: string) => statements.map((statement) => statement.run({ copy })));
  for (let copy = 1; copy < times; copy += 1) copyOnce(String(copy));
  database.exec(
    "update meta set value = (select json_object('seq', seq, 'hash', hash) from audit order by seq desc limit 1) where key = 'audit_head'",
  );
  database.close();
}
