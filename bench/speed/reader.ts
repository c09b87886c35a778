import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { sumOf } from "../../src/base/lists.ts";
import { MOST_MESSAGE_CHARACTERS } from "../../src/decide/request.ts";
import { readWith } from "../../src/language/message/read-message.ts";
import { loadExamples } from "../../src/language/message/tagging/examples.ts";
import { workingEncoder } from "./encoder.ts";
import { type Benchmark, elapsedMs, figure, median, percentile } from "./figures.ts";
import { reviewerKey, startNode } from "./node.ts";
import { openBenchShop } from "./workload.ts";

const USUAL_MESSAGES = 600;

/** Of a process and its children together. */
function residentMegabytes(pid: number): number {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const own = rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([id, parent]) => id === pid || parent === pid);
  return sumOf(own, ([, , kilobytes = 0]) => (kilobytes * 1024) / 1e6);
}

/** The usual messages are spread evenly over the examples: chat lines and emails, in all four languages. */
export const reader: Benchmark = async ({ folder }) => {
  const examples = loadExamples().map(({ sentences }) => sentences.map(({ text }) => text).join(" "));
  const usual = examples.filter((_, at) => at % Math.ceil(examples.length / USUAL_MESSAGES) === 0);
  const longest = [examples.join(" "), "Yes. ", "x7q ", "Ich möchte die Stirnlampe zurückgeben. "].map((text) =>
    text.repeat(Math.ceil(MOST_MESSAGE_CHARACTERS / text.length)).slice(0, MOST_MESSAGE_CHARACTERS),
  );
  const encoder = await workingEncoder();
  if (!encoder) throw new Error('This benchmark needs the encoder, which "redress reader fetch" downloads');
  const timed = async (texts: readonly string[]): Promise<number[]> => {
    const times: number[] = [];
    for (const text of texts)
      times.push(
        await elapsedMs(() => readWith(encoder, { text }, { itemNames: async () => ["Trail jacket", "Headlamp"] })),
      );
    return times;
  };
  await timed(usual.slice(0, 20));
  const [times, slowest] = [await timed(usual), Math.max(...(await timed(longest)))];
  encoder.close();

  const database = `sqlite:${join(folder, "redress.db")}`;
  const engine = await openBenchShop(database, 100);
  const key = await reviewerKey(engine);
  await engine.store.close();
  const node = await startNode(database, key, process.env.REDRESS_READER ?? "");
  let most = 0;
  for (const [at, text] of [...longest, ...usual].entries()) {
    await node.call("/v1/cases", { text });
    if (at % 20 === 0) most = Math.max(most, residentMegabytes(node.pid));
  }
  await node.stop();
  const p95 = percentile(times, 0.95);
  return [
    {
      measure: "A usual message, p50 and p95",
      result: `${figure(median(times))} and ${figure(p95)} ms`,
      target: "p95 under 100 ms",
      met: p95 < 100,
    },
    { measure: "The longest message", result: `${figure(slowest)} ms`, target: "under 2 s", met: slowest < 2000 },
    {
      measure: "The server and its encoder, at most",
      result: `${figure(most)} MB`,
      target: "under 800 MB",
      met: most < 800,
    },
  ];
};
