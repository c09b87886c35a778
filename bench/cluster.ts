import { parseArgs } from "node:util";
import { runCluster } from "../test/simulation/cluster.ts";

const { values } = parseArgs({
  options: { cases: { type: "string", default: "2000" }, kills: { type: "string", default: "30" } },
});
const [cases, kills] = [Number(values.cases), Number(values.kills)];
if (!Number.isInteger(cases) || !Number.isInteger(kills) || kills < 0 || cases <= kills) {
  console.error("Usage: tsx bench/cluster.ts [--cases 2000] [--kills 30], with more cases than kills");
  process.exit(2);
}

const started = performance.now();
const seconds = (): number => Math.round((performance.now() - started) / 1000);
const { problems, counts, exits } = await runCluster({
  cases,
  kills,
  leaseMs: 5000,
  faultRate: 0.02,
  onProgress: (count) => count % 200 === 0 && console.error(`${count} cases after ${seconds()} s`),
});
console.table(Object.fromEntries(Object.entries(counts).sort()));
for (const lastWords of exits) console.log(`A node ended by itself and was started again: ${lastWords}`);
for (const problem of problems) console.log(problem);
console.log(`${problems.length} disagreements between Stripe's books and the ledger, in ${seconds()} s`);
process.exitCode = problems.length > 0 ? 1 : 0;
