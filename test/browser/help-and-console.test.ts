import { expect } from "vitest";
import { signInLink } from "../../src/access/staff.ts";
import { signCustomerToken } from "../../src/storefront/customer-tokens.ts";
import { browserTest, openPage } from "../support/browser.ts";
import { openService } from "../support/service.ts";
import { shopWith } from "../support/shop.ts";

browserTest(
  "a customer asks for a refund, a reviewer corrects it to 90% and approves, and the customer sees it",
  async () => {
    const shop = await openService({ shop: shopWith() });
    const { url } = await shop.listen();
    const customer = await openPage({ viewport: { width: 390, height: 800 } });
    const token = await signCustomerToken("ada@example.com", shop.service.tokenKeys, shop.engine.clock());
    await customer.goto(`${url}/help#token=${token}`);
    await customer.getByLabel("Your message").fill("Please refund $60 on order A-1");
    await customer.getByRole("button", { name: "Send" }).click();
    await customer.getByText("Waiting for our team").waitFor();

    const reviewer = await openPage();
    await reviewer.goto(signInLink(new URL(url), await shop.linkToken("reviewer")));
    await reviewer.getByRole("link", { name: "Ada Park" }).first().click();
    const dialog = reviewer.getByRole("dialog");
    await reviewer.getByRole("button", { name: /^Correct/ }).click();
    await dialog.getByLabel("What should change?").fill("Refund 90%");
    await dialog.getByRole("button", { name: "Preview" }).click();
    await dialog.getByRole("button", { name: "Apply correction" }).click();
    await dialog.waitFor({ state: "hidden" });
    await reviewer
      .getByRole("button", { name: /^Approve/ })
      .last()
      .click();
    await dialog.getByLabel("Note for the team").fill("a private note");
    expect(await shop.ledger()).toEqual([]);
    await dialog.getByRole("button", { name: /^Approve/ }).click();

    await customer.getByText("approved a refund of $54.00").waitFor();
    await customer.getByText("Finished").waitFor();
    expect(await customer.locator("body").innerText()).not.toContain("private");
    expect(await shop.ledger()).toMatchObject([{ type: "refund", status: "succeeded" }]);
  },
);
