import type { Page } from "playwright-core";
import { expect } from "vitest";
import { browserTest, openPage, seriousViolations } from "../support/browser.ts";
import { button, openConsole, press, see } from "./console-support.ts";

const PHONE = { width: 390, height: 844 };
const DESKTOP = { width: 1440, height: 900 };

type Look = readonly ["light" | "dark", typeof PHONE];

/** Between them these show both themes and both layouts. The desktop comes last, since the test goes on in it. */
const LOOKS: Look[] = [
  ["dark", PHONE],
  ["light", DESKTOP],
];

async function faultsOf(page: Page, name: string, looks = LOOKS): Promise<string[]> {
  await page.getByRole("status", { name: "Loading" }).first().waitFor({ state: "detached" });
  const faults: string[] = [];
  for (const [colorScheme, viewport] of looks) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    const found = await seriousViolations(page);
    if (await page.evaluate("document.documentElement.scrollWidth > innerWidth")) found.push("wider than the screen");
    faults.push(...found.map((fault) => `${name}, ${colorScheme}, ${viewport.width}px: ${fault}`));
  }
  return faults;
}

browserTest("axe finds nothing serious in the queue, a case or its dialogs", async () => {
  const shop = await openConsole();
  const waiting = await shop.askToReturn("A-1");
  await shop.passDays(2);
  const page = await shop.signIn("senior", `/cases/${waiting.id}`);
  await see(page, "Timeline");
  await press(page, "x");
  const faults = await faultsOf(page, "case", [["light", PHONE], ["dark", DESKTOP], ...LOOKS]);

  await press(page, "c");
  await page.keyboard.type("refund 90%");
  await press(page, "Enter");
  await see(page, "Read as:");
  await button(page, "Set a field").click();
  faults.push(...(await faultsOf(page, "correction")));
  for (const key of ["a", "?", "n", "Shift+A"]) {
    await press(page, "Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await press(page, key);
    await page.getByRole("dialog").waitFor();
    faults.push(...(await faultsOf(page, `dialog ${key}`)));
  }
  expect(faults).toEqual([]);
});

browserTest("axe finds nothing serious in a return, or in receiving it", async () => {
  const shop = await openConsole();
  const { id } = await shop.approve((await shop.askToReturn("A-3")).id);
  const page = await shop.signIn("reviewer", `/cases/${id}`);
  await see(page, "Timeline");
  const faults = await faultsOf(page, "return");
  await press(page, "v");
  faults.push(...(await faultsOf(page, "receiving")));
  expect(faults).toEqual([]);
});

browserTest("axe finds nothing serious on the other screens", async () => {
  const shop = await openConsole();
  await shop.receive((await shop.approve((await shop.askToReturn("A-1")).id)).id);
  await shop.key("intake");
  const page = await shop.signIn("admin");
  const faults = await faultsOf(page, "empty queue");
  for (const path of [
    "/orders",
    "/orders/A-1",
    "/customers",
    "/customers/C1",
    "/ledger",
    "/audit",
    "/team",
    "/settings",
  ]) {
    await page.goto(shop.address(path));
    await page.getByRole("heading", { level: 1 }).waitFor();
    faults.push(...(await faultsOf(page, path)));
  }

  const stranger = await openPage();
  await stranger.goto(shop.address("/sign-in#spent"));
  await see(stranger, "That link has been used");
  expect([...faults, ...(await faultsOf(stranger, "sign-in"))]).toEqual([]);
});
