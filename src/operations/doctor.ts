import { messageOf } from "../base/errors.ts";
import { countOf, listOf, spaced } from "../base/words.ts";
import { actionsLeftToTheShop } from "../cases/actions/own-books.ts";
import type { Check, Connector } from "../connectors/connector.ts";
import { troublesOf } from "../connectors/health.ts";
import { withoutEncoder } from "../encoder/setting.ts";
import type { Engine } from "../engine/engine.ts";
import { wordFiles } from "../language/languages/word-files.ts";
import { verifyAudit } from "../ledger/audit-trail.ts";
import { missingProviders } from "../ledger/known-providers.ts";
import { arePayoutsPaused } from "../ledger/payout-switch.ts";
import { offersWithdrawalForm } from "../policy/withdrawal-form.ts";
import { currentPolicy } from "../shop-data/policies.ts";
import { LOCKS } from "../store/lock-names.ts";
import { readMeta } from "../store/meta.ts";
import { unfinishedImports } from "../store/unfinished-imports.ts";
import type { System } from "../wiring/open-system.ts";
import { runCheck } from "../wiring/settings/run-check.ts";
import { sqliteDamage } from "./store/backup.ts";
import { retirementOf } from "./store/retire.ts";

const CONNECTOR_TIMEOUT_MS = 60_000;
const LATE_MS = 600_000;

export interface Finding extends Check {
  /** What was looked at: a part of Redress, or a connector. */
  name: string;
}

type Examined = Pick<System, "engine" | "connectors"> & Partial<System>;

const ok = (message: string): Check => ({ status: "ok", message });
const warning = (message: string): Check => ({ status: "warning", message });
const failed = (message: string): Check => ({ status: "failed", message });

async function checkStore({ store }: Engine): Promise<Check[]> {
  const { db, dialect, place } = store;
  const moved = await retirementOf(db);
  if (moved?.finished) return [failed(`${place} was moved to ${moved.to}, and is read-only. Set DATABASE_URL.`)];
  if (moved) return [failed(`A move to ${moved.to} has not finished. Run "redress store move" again.`)];
  const damage = dialect === "sqlite" ? await sqliteDamage(db) : undefined;
  if (damage) return [failed(`${place} is damaged: ${damage}. Restore it from a backup.`)];
  await store.write(
    (tx) =>
      tx
        .updateTable("meta")
        .set(({ ref }) => ({ value: ref("value") }))
        .where("key", "=", "format")
        .execute(),
    [LOCKS.meta("format")],
  );
  return [ok(`${place} is in format ${await readMeta(db, "format")}, and can be written.`)];
}

async function checkPolicy(engine: Engine): Promise<Check[]> {
  const { version, policy } = await currentPolicy(engine);
  return [ok(`Version ${version} loads, in ${policy.settings.currency} and ${policy.settings.timeZone}.`)];
}

async function checkAudit({ store }: Engine): Promise<Check[]> {
  const chain = await verifyAudit(store.db);
  return [chain.ok ? ok(`The chain verifies up to entry ${chain.entries}.`) : failed(chain.problem)];
}

async function checkModes(engine: Engine): Promise<Check[]> {
  const { store, shadow, providers } = engine;
  const left = listOf(actionsLeftToTheShop(engine).map(spaced));
  const acting =
    providers.length > 0
      ? ok(
          `Actions are carried out through ${listOf(providers.map(({ name }) => name))}.${left && ` These are only recorded here, for your shop to do: ${left}.`}`,
        )
      : warning("No payment provider is set: actions are recorded in Redress's own books, and no money moves.");
  const missing = listOf(await missingProviders(store.db, providers));
  if (missing)
    return [
      failed(`This store's actions go through ${missing}, which is not set here. Set it, or run "redress disconnect".`),
    ];
  return [
    shadow ? warning("Shadow mode is on: cases are decided, and nothing is done or sent.") : acting,
    ...((await arePayoutsPaused(store.db)) ? [warning("Automatic payouts are paused: each goes to a reviewer.")] : []),
  ];
}

async function checkWork({ store: { db }, clock }: Engine): Promise<Check[]> {
  const stuck = await db
    .selectFrom("cases")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("status", "=", "needs_attention")
    .executeTakeFirstOrThrow();
  const late = await db
    .selectFrom("actions")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("due_at", "<", new Date(clock().getTime() - LATE_MS).toISOString())
    .executeTakeFirstOrThrow();
  const checks: Check[] = [];
  if (stuck.count > 0)
    checks.push(warning(`${countOf(stuck.count, "case")} to see to: "redress cases list --status needs_attention".`));
  if (late.count > 0)
    checks.push(warning(`${countOf(late.count, "action")} long overdue. Is "redress serve" or "worker" running?`));
  return checks.length > 0 ? checks : [ok("No action is stuck or late.")];
}

async function checkImports({ store }: Engine): Promise<Check[]> {
  return (await unfinishedImports(store.db)).map(({ source, stored, records, at }) =>
    warning(
      `The import of ${source} had stored ${stored} of ${records} records at ${at}. Unless it is still running, import it again. Until then, requests about unknown orders go to a person.`,
    ),
  );
}

async function checkReader({ encoder }: Engine): Promise<Check[]> {
  // A word file that does not parse throws here, with its line.
  wordFiles();
  if (!encoder)
    return [warning("The sentence encoder is off: the basic reader reads, and more messages go to a person.")];
  const fault = await encoder.fault();
  return [fault ? warning(withoutEncoder(fault)) : ok("The sentence encoder loads, and its checksums are right.")];
}

async function checkWithdrawalForm(engine: Engine, connectors: System["connectors"]): Promise<Check[]> {
  if (!offersWithdrawalForm((await currentPolicy(engine)).policy)) return [];
  return connectors.some(({ name }) => name === "email")
    ? [ok("The withdrawal form is at /withdraw, and its acknowledgements are mailed.")]
    : [warning("The withdrawal form is at /withdraw, but its acknowledgements cannot be mailed. Set SMTP_URL.")];
}

const OWN_CHECKS = {
  store: checkStore,
  policy: checkPolicy,
  reader: checkReader,
  audit: checkAudit,
  mode: checkModes,
  actions: checkWork,
  import: checkImports,
};

async function findingsOf(name: string, check: () => Promise<Check[]>): Promise<Finding[]> {
  const checks = await check().catch((error: unknown) => [failed(messageOf(error))]);
  return checks.map((each) => ({ name, ...each }));
}

/** What its check finds now, and what has gone wrong in the background on any node. */
async function checkConnector(system: Examined, connector: Connector): Promise<Check[]> {
  const { engine, environment = {} } = system;
  const checks = await runCheck({ engine, environment }, connector, CONNECTOR_TIMEOUT_MS);
  const troubles = await troublesOf(engine.store.db, connector.name);
  const unsaid = troubles.filter(({ problem }) => !checks.some(({ message }) => message.includes(problem)));
  return [...checks, ...unsaid.map(({ since, problem }) => failed(`In trouble since ${since}: ${problem}`))];
}

/** Looks at the store and every connector. It pays nothing and sends nothing, and one failure does not hide the next. */
export async function diagnose(system: Examined): Promise<Finding[]> {
  const { engine, connectors, stored } = system;
  const findings: Finding[] = [];
  for (const [name, check] of Object.entries(OWN_CHECKS))
    findings.push(...(await findingsOf(name, () => check(engine))));
  // A policy that does not load has been reported already.
  findings.push(...(await findingsOf("withdrawal", () => checkWithdrawalForm(engine, connectors).catch(() => []))));
  for (const [name, problem] of stored?.problems() ?? []) findings.push({ name, ...failed(problem) });
  const outside = connectors.map((each) => findingsOf(each.name, () => checkConnector(system, each)));
  return [...findings, ...(await Promise.all(outside)).flat()];
}
