// The reader as it runs with a model: offline first, and the model where that is unsure. It is set as Redress is.
//   GROQ_API_KEY=… npx tsx bench/messages.ts FOLDER --reader bench/model-reader.ts
// The rows that the model is asked about are sent to its provider, which charges for them.
import { setTimeout as sleep } from "node:timers/promises";
import { sumOf, unique } from "../src/base/lists.ts";
import { connect } from "../src/connectors/models/connector.ts";
import { chatSettings } from "../src/connectors/models/settings.ts";
import type { Advice } from "../src/decide/advice.ts";
import { readMessage } from "../src/language/message/read-message.ts";
import type { Reading } from "../src/language/reading.ts";

const { advisor } = connect(process.env);
if (!advisor || !chatSettings(process.env)) {
  console.error("No model is set. See docs/models.md for the variables.");
  process.exit(2);
}

const asked: Advice[] = [];
let messages = 0;

/** A pause is waited out, or one 429 would have hundreds of rows scored offline. */
export default async function read({ text }: { text: string }): Promise<Reading> {
  const offline = readMessage({ text });
  const advice = await advisor?.readMessage({ text, offline, options: {} });
  if (advice?.failure?.startsWith("paused")) return sleep(1000).then(() => read({ text }));
  messages += 1;
  if (advice) asked.push(advice);
  return advice?.answer ?? offline;
}

process.on("exit", () => {
  const usages = asked.flatMap(({ usage }) => usage ?? []);
  const latencies = usages.map(({ latencyMs }) => latencyMs).sort((a, b) => a - b);
  const failures = asked.flatMap(({ failure }) => failure ?? []);
  console.log(`\nthe model was asked about ${asked.length} of ${messages} messages, and ${failures.length} fell back`);
  console.log(
    `  tokens: ${sumOf(usages, (each) => each.inputTokens)} in, ${sumOf(usages, (each) => each.outputTokens)} out`,
  );
  console.log(`  median latency: ${latencies[Math.floor(latencies.length / 2)] ?? 0} ms`);
  for (const failure of unique(failures))
    console.log(`  ${failures.filter((each) => each === failure).length} × ${failure}`);
});
