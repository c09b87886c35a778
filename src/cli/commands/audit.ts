import { InputError } from "../../base/errors.ts";
import { readJsonLines } from "../../base/json-lines.ts";
import { type AuditEntry, auditTrail, verifyAudit, verifyEntries } from "../../ledger/audit-trail.ts";
import type { Handler } from "../definition.ts";
import { colours } from "../output.ts";

export const exportTrail: Handler = async (call) => {
  for await (const entry of auditTrail((await call.engine()).store.db)) await call.out.write(JSON.stringify(entry));
};

async function* entriesIn(path: string): AsyncGenerator<AuditEntry> {
  let found = false;
  for await (const read of readJsonLines(path)) {
    if ("problem" in read) throw new InputError(`${path}: line ${read.line}: ${read.problem}`);
    if (typeof read.value !== "object" || read.value === null || !("hash" in read.value))
      throw new InputError(`${path}: line ${read.line}: is not an audit entry`);
    found = true;
    yield read.value as AuditEntry;
  }
  if (!found) throw new InputError(`${path}: is empty`);
}

export const verify: Handler = async (call) => {
  const file = call.text("file");
  const result = file ? await verifyEntries(entriesIn(file)) : await verifyAudit((await call.engine()).store.db);
  if (!result.ok) call.fail(1);
  await call.out.result(result, (found) =>
    found.ok
      ? `${colours.green("The audit trail is intact")}: ${found.entries} entries, ending in ${found.head}`
      : `${colours.red("The audit trail is broken")}. ${found.problem}`,
  );
};
