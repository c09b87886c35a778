import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import * as library from "../../src/index.ts";
import { done, NOW, shopWith } from "../support/shop.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

async function open(options: library.RedressOptions) {
  const redress = await library.openRedress({ database: ":memory:", clock: () => new Date(NOW), ...options });
  onTestFinished(redress.close);
  await redress.publishPolicy(library.presetPolicy());
  await redress.importShop(shopWith());
  return redress;
}

test("the manual's example runs against the built package", () => {
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(`${ROOT}/docs/library.md`, "utf8")) ?? [];
  const output = execFileSync(process.execPath, ["--input-type=module"], {
    cwd: ROOT,
    input: example,
    encoding: "utf8",
  });
  expect(output).toBe("refund 60.00 succeeded\n");
});

test("the entry exports only what is meant to be kept", () => {
  expect(Object.keys(library).sort()).toEqual(["InputError", "StoreError", "isRefusal", "openRedress", "presetPolicy"]);
});

test("a program's own provider pays, and its own function gets the letter", async () => {
  const [tasks, letters] = [[], []] as [library.Task[], library.Letter[]];
  const provider: library.Provider = {
    name: "till",
    handles: ({ type }) => type === "refund",
    perform: async (task) => ({ status: "succeeded", providerRef: `till-${tasks.push(task)}` }),
    find: async () => undefined,
  };
  const redress = await open({ providers: [provider], sendLetter: async (letter) => void letters.push(letter) });
  const { id } = done(await redress.submit({ customerId: "C1", orderId: "A-1", amount: "12.50" }));
  await redress.work();
  expect(tasks).toMatchObject([{ caseId: id, money: { amount: 1250, currency: "USD" } }]);
  expect(letters).toMatchObject([{ caseId: id, email: "ada@example.com", text: expect.stringContaining("$12.50") }]);
});

test("a program can serve the API from its own process", async () => {
  const server = await (await open({})).serve({ port: 0 });
  const { status } = await fetch(`${server.url}/health`).finally(server.stop);
  expect(status).toBe(200);
});

test("a policy that fails its check is an input error", async () => {
  const redress = await open({});
  await expect(redress.publishPolicy("# Returns")).rejects.toThrow(library.InputError);
});
