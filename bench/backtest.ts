// Measures the backtest and the insights on a SQLite store that holds the demo's cases over and over.
//   npm run bench:backtest -- [--cases N] [--data FOLDER] [--only NAME]
// A folder given with --data is filled once and kept. Each measurement runs in a process of its own.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { parseArgs } from "node:util";
import { sql } from "kysely";
import { parsePolicy } from "../src/decide/parse-policy.ts";
import type { Engine } from "../src/engine/engine.ts";
import { currentPolicy } from "../src/shop-data/policies.ts";
import { backtest } from "../src/studio/backtest/backtest.ts";
import { openEngine } from "../src/wiring/open-engine.ts";

const NOW = new Date("2026-06-01T16:00:00Z");
const clock = (): Date => NOW;

const withDraft =
  (edit: (source: string) => string) =>
  async (engine: Engine): Promise<string> => {
    const draft = parsePolicy(edit((await currentPolicy(engine)).policy.source), "the draft");
    const { cases, changed, unjudged } = await backtest(engine, draft);
    return `${cases} cases, ${changed} changed, ${unjudged.cases} not judged`;
  };

const MEASUREMENTS: Record<string, (engine: Engine) => Promise<string>> = {
  limit: withDraft((source) => source.replace(/(?<=\$|[<=] )50\b/g, "100")),
  window: withDraft((source) => source.replace(/\b30(?= days of|\n(?!-))/g, "14")),
  condition: withDraft((source) => source.replace("assumeCondition: unused", "assumeCondition: opened")),
  // Any step may read the time zone, so no saved output is kept.
  everything: withDraft((source) =>
    source.replace(/^timeZone: .*/m, "timeZone: Asia/Tokyo").replace(/\b30(?= days of|\n(?!-))/g, "14"),
  ),
  async insights(engine) {
    const { insights } = await import("../src/studio/insights/insights.ts");
    const { cases, sample } = await insights(engine, { days: 30 });
    return `${cases} cases, ${sample?.read ?? cases} read`;
  },
};

/** Each case is copied in place, so that the copies stay in order of time. Their actions and audit entries are not. */
async function fill(data: string, cases: number): Promise<void> {
  const [{ seedDemo }, { loadPreset }] = await Promise.all([
    import("../src/demo/seed-demo.ts"),
    import("../src/presets/presets.ts"),
  ]);
  const engine = await openEngine({ data, clock });
  await seedDemo(engine, loadPreset());
  const originals = await engine.store.db.selectFrom("cases").selectAll().orderBy("seq").execute();
  await sql`pragma foreign_keys = off`.execute(engine.store.db);
  await engine.store.db.deleteFrom("cases").execute();
  let seq = 0;
  for (const [index, row] of originals.entries()) {
    await engine.store.write(async (tx) => {
      while (seq < Math.round((cases * (index + 1)) / originals.length)) {
        seq += 1;
        await tx
          .insertInto("cases")
          .values({ ...row, seq, id: `RD-${seq}` })
          .execute();
      }
    });
  }
  await sql`pragma wal_checkpoint(truncate)`.execute(engine.store.db);
  await engine.store.close();
}

async function measure(data: string, name: string): Promise<void> {
  const run = MEASUREMENTS[name];
  if (!run) throw new Error(`--only is one of ${Object.keys(MEASUREMENTS).join(", ")}`);
  const engine = await openEngine({ data, clock });
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const [started, cpuBefore] = [performance.now(), process.cpuUsage()];
  delay.enable();
  const result = await run(engine);
  const { user, system } = process.cpuUsage(cpuBefore);
  const figures = [
    `${((performance.now() - started) / 1000).toFixed(1)} s`,
    `${((user + system) / 1e6).toFixed(1)} s of CPU`,
    `${Math.round(process.resourceUsage().maxRSS / 1024)} MB`,
    `event loop held ${Math.round(delay.percentile(99) / 1e6)} ms (99th percentile), ${Math.round(delay.max / 1e6)} ms at most`,
  ];
  console.log(`${name}: ${result}; ${figures.join(", ")}`);
  await engine.store.close();
}

const { values } = parseArgs({
  options: { cases: { type: "string", default: "100000" }, data: { type: "string" }, only: { type: "string" } },
});
const data = values.data ?? mkdtempSync(join(tmpdir(), "redress-bench-"));
try {
  if (!existsSync(join(data, "redress.db"))) await fill(data, Number(values.cases));
  if (values.only) await measure(data, values.only);
  else {
    console.log("The target for a backtest of 100,000 cases is 15 s and 300 MB.");
    const program = [...process.execArgv, process.argv[1] ?? "", "--data", data, "--only"];
    for (const name of Object.keys(MEASUREMENTS))
      execFileSync(process.execPath, [...program, name], { stdio: "inherit" });
  }
} finally {
  if (!values.data) rmSync(data, { recursive: true });
}
