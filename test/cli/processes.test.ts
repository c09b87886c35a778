import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { redress } from "../support/cli.ts";
import { freshDatabase } from "../support/database.ts";
import { NOW, openShop, shopWith } from "../support/shop.ts";

async function waitingRefund() {
  const database = await freshDatabase({ shared: true });
  const shop = await openShop({ database, shop: shopWith() });
  const { id } = await shop.submit({ customerId: "C1", text: "Please refund $60 on order A-1" });
  return {
    shop,
    id,
    database,
    run: (...args: string[]) => redress([...args, "--database", database, "--now", NOW, "--json"]),
  };
}

test("a case paused in one process is corrected in a second and approved in a third", async () => {
  const { shop, id, run } = await waitingRefund();
  const revised = await run("review", id, "revise", "--feedback", "refund $55");
  expect(revised.lines()[0].runs.at(-1).steps).toEqual(["remedy", "authority", "draft"]);
  expect(revised.stderr).not.toContain("checkpoint");
  const approved = await run("review", id, "approve", "--version", "2");
  expect(approved.stderr).toContain(`"caseId":"${id}"`);
  expect(await shop.ledger()).toMatchObject([{ amount: "55.00", status: "succeeded" }]);
});

test("eight processes that approve together pay once", async () => {
  const { shop, id, run } = await waitingRefund();
  const results = await Promise.all(Array.from({ length: 8 }, () => run("review", id, "approve")));
  expect(results.map(({ status }) => status).sort()).toEqual([0, 1, 1, 1, 1, 1, 1, 1]);
  expect(await shop.ledger()).toMatchObject([{ amount: "60.00", status: "succeeded" }]);
  expect((await shop.verify()).ok).toBe(true);
});

test("a process killed between the verdict and the payment pays once on the next run", async () => {
  const { shop, id, database, run } = await waitingRefund();
  const script = fileURLToPath(new URL("approve-and-die.ts", import.meta.url));
  const [, signal] = await once(
    spawn(process.execPath, ["--import", "tsx", script, database, id, NOW], { stdio: "inherit" }),
    "exit",
  );
  expect(signal).toBe("SIGKILL");
  expect(await shop.case(id)).toMatchObject({
    status: "executing",
    actions: [{ status: "pending" }],
    message: { sent: false },
  });

  await Promise.all([run("worker", "--once"), run("worker", "--once")]);
  expect(await shop.case(id)).toMatchObject({ status: "resolved", message: { sent: true } });
  expect(await shop.ledger()).toMatchObject([{ amount: "60.00", status: "succeeded" }]);
});
