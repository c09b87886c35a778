import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { temporaryFolder } from "../support/database.ts";
import { startModelServer } from "./model-server.ts";
import { readsAs } from "./model-shop.ts";

test("the message benchmark runs with a model, and says what it cost", async () => {
  const server = await startModelServer({ report_reading: readsAs({ intent: "order_status" }) });
  const folder = temporaryFolder();
  const rows = ["Où est ma commande ?", "Where is my order?"].map((text) => ({ text, accept: ["order_status"] }));
  writeFileSync(join(folder, "rows.jsonl"), rows.map((row) => JSON.stringify(row)).join("\n"));
  const command = ["--import", "tsx", "bench/messages.ts", folder, "--reader", "bench/model-reader.ts"];
  const { stdout } = await promisify(execFile)(process.execPath, command, { env: server.environment("openai") });
  expect(stdout).toContain("accuracy 100.0% (2/2)");
  expect(stdout).toContain("tokens: 120 in, 30 out");
});
