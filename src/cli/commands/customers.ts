import { createInterface } from "node:readline/promises";
import { refuse } from "../../base/refusal.ts";
import { countOf } from "../../base/words.ts";
import { eraseCustomer } from "../../operations/customers/erase.ts";
import { exportCustomer } from "../../operations/customers/export.ts";
import type { Handler } from "../definition.ts";
import { plain } from "../output.ts";

export const exportOne: Handler = async (call) => {
  const held = call.unlessRefused(await exportCustomer(await call.engine(), call.args[0] ?? "", call.admin.name));
  await call.out.write(JSON.stringify(held, null, call.out.json ? undefined : 2));
};

async function isConfirmed(reference: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const question = `Erase the personal data of ${plain(reference)}? This cannot be undone. [y/N] `;
  const answer = await terminal.question(question).catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export const eraseOne: Handler = async (call) => {
  const [reference = ""] = call.args;
  const engine = await call.engine();
  if (process.stdin.isTTY && !call.flag("yes") && !(await isConfirmed(reference)))
    call.unlessRefused(refuse("conflict", "Nothing was erased."));
  const erased = call.unlessRefused(await eraseCustomer(engine, reference, call.admin.name));
  await call.out.result(erased, ({ orders, cases, compacted }) =>
    [
      `Erased the personal data in ${countOf(orders, "order")} and ${countOf(cases, "case")}. Amounts and units stay, and imports will leave the person out.`,
      compacted
        ? "Earlier backups still hold it."
        : "Earlier backups still hold it, and so may the database's unused pages until it is vacuumed.",
    ].join("\n"),
  );
};
