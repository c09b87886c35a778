import { referenceKey } from "../../shop/references.ts";
import { spansOf } from "./facts/span.ts";
import { acts, type Statement } from "./intents/statements.ts";

/** "Return the lamp, I'll keep the mug" and "refund $20, don't refund the rest" narrow a request and withdraw none. */
export function withoutExceptions(statements: Statement[]): Statement[] {
  const asked = new Set(statements.flatMap(({ label, sure, about }) => (sure && acts(label) ? about : [])));
  if (asked.size === 0) return statements;
  return statements.map((statement) => {
    const { label, withdraws, about } = statement;
    const excepts = withdraws && about.length > 0 && (acts(label) || !about.some((thing) => asked.has(thing)));
    return excepts && (!acts(label) || label === withdraws) ? { ...statement, withdraws: null } : statement;
  });
}

/** The statements that ask for something, and that no later one takes back. */
export function standing(statements: readonly Statement[]): Statement[] {
  const takenBack = new Set<string>();
  const kept: Statement[] = [];
  for (const statement of statements.toReversed()) {
    const { label, sure, withdraws, spans } = statement;
    const orders = spansOf(spans, "order").map(({ value }) => referenceKey(value));
    const dropped = ["", ...orders].some(
      (order) => takenBack.has(`${label} ${order}`) || takenBack.has(`any ${order}`),
    );
    if (sure && label !== "other" && !(dropped && acts(label))) kept.push(statement);
    if (withdraws) takenBack.add(`${withdraws} ${orders[0] ?? ""}`);
  }
  return kept.reverse();
}
