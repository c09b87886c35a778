import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { browserTest, openPage } from "../support/browser.ts";
import { button, openConsole, press, see } from "./console-support.ts";

browserTest("a file of orders is previewed, and stored only once that is confirmed", async () => {
  const shop = await openConsole();
  const page = await shop.signIn("admin", "/orders");
  const choose = (rows: string) =>
    page.getByLabel("File", { exact: true }).setInputFiles({
      name: "may.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(`order id,status,currency,total\n${rows}\n`),
    });
  await button(page, "Import").click();
  await choose("B-1,delivered,USD,twelve");
  await page.getByRole("alert").filter({ hasText: "twelve" }).waitFor();

  await choose("B-1,delivered,USD,12.50");
  await see(page, "Nothing is stored yet");
  await expect(shop.order("B-1")).rejects.toThrow("not_found");
  await button(page, "Import").click();
  await page.getByRole("link", { name: "B-1" }).waitFor();
  expect((await shop.order("B-1")).total).toBe("12.50");
});

browserTest("an admin exports a customer and erases them, and the audit trail still verifies", async () => {
  const shop = await openConsole();
  await shop.close((await shop.askToReturn("#A/4")).id);
  const page = await shop.signIn("admin", "/orders");
  await page.getByRole("link", { name: "#A/4" }).click();
  await page.getByRole("link", { name: "Dev Rao" }).click();

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export" }).click();
  expect(JSON.parse(await readFile(await (await download).path(), "utf8")).customer.name).toBe("Dev Rao");

  await button(page, "Erase").click();
  expect(await button(page, "Erase for good").isDisabled()).toBe(true);
  await page.keyboard.type("C4");
  await press(page, "Enter");
  await see(page, "Erased from 1 order and 1 case");
  await see(page, "Ada Park");
  await page.getByText("Dev Rao").waitFor({ state: "detached" });

  await press(page, "g", "a");
  await button(page, "Verify").click();
  await see(page, "The chain is intact");
});

browserTest(
  "an invited reviewer chooses a password, can pause payouts but not resume them, and signs in again",
  async () => {
    const shop = await openConsole();
    const admin = await shop.signIn("admin", "/team");
    await button(admin, "Add member").click();
    await admin.keyboard.type("noor@example.com");
    await press(admin, "Enter");
    const link = await admin.getByRole("textbox", { name: "Sign-in link" }).inputValue();

    const page = await openPage();
    await page.goto(link);
    await page.getByRole("link", { name: "Choose a password" }).click();
    await page.getByLabel("New password").fill("a long enough password");
    await press(page, "Enter");
    await see(page, "Password saved");
    await button(page, "Pause payouts").click();
    await see(admin, "Every new payout waits for a person");
    await expect.poll(() => button(page, "Resume payouts").isDisabled()).toBe(true);

    await button(page, "Sign out").click();
    await page.waitForURL("**/sign-in");
    await page.goto(link);
    await see(page, "That link has been used");
    await page.goto(shop.address("/team"));
    await page.getByLabel("Email").fill("noor@example.com");
    await page.getByLabel("Password").fill("a long enough password");
    await press(page, "Enter");
    await see(page, "An admin manages members and keys");
    expect(await page.getByRole("button", { name: /Add member|Create key|Remove/ }).count()).toBe(0);
  },
);

browserTest("a key is shown once, works, and stops when it is revoked", async () => {
  const shop = await openConsole({ shadow: true });
  const page = await shop.signIn("admin", "/team");
  await see(page, "Shadow mode.");
  await button(page, "Create key").click();
  await page.keyboard.type("Helpdesk");
  await press(page, "Enter");
  const helpdesk = shop.bearer(await page.getByRole("textbox", { name: "Your new key" }).inputValue());
  expect((await helpdesk.get("/v1/cases")).status).toBe(200);

  await press(page, "Escape");
  await button(page, "Revoke").click();
  await press(page, "Enter");
  await see(page, "Revoked");
  expect((await helpdesk.get("/v1/cases")).status).toBe(401);
});
