import { expect, test } from "vitest";
import { InputError } from "../../base/errors.ts";
import { readSettings } from "./settings.ts";
import { addressInputOf } from "./tasks/addresses.ts";

const BASE = { SHOPIFY_SHOP: "acme", SHOPIFY_ACCESS_TOKEN: "token" };

test.each(["acme", "Acme.myshopify.com", "https://acme.myshopify.com/"])("%s names the shop", (SHOPIFY_SHOP) => {
  expect(readSettings({ ...BASE, SHOPIFY_SHOP }).origin).toBe("https://acme.myshopify.com");
});

test.each([
  [{ SHOPIFY_SHOP: "www.acme.example" }, "SHOPIFY_SHOP must be"],
  [{ SHOPIFY_ACCESS_TOKEN: "" }, "SHOPIFY_CLIENT_ID is not set"],
  [{ SHOPIFY_ACCESS_TOKEN: "", SHOPIFY_CLIENT_ID: "id" }, "SHOPIFY_CLIENT_SECRET is not set"],
  [{ SHOPIFY_ACCESS_TOKEN: "two\nlines" }, "SHOPIFY_ACCESS_TOKEN holds"],
  [{ SHOPIFY_API_URL: "http://proxy.example" }, "SHOPIFY_API_URL must be an https"],
  [{ SHOPIFY_WEBHOOK_URL: "https://help.example/" }, "ends in /webhooks/shopify"],
  [{ SHOPIFY_WEBHOOK_URL: "https://help.example/webhooks/shopify" }, "needs SHOPIFY_CLIENT_SECRET"],
  [{ SHOPIFY_SYNC_SECONDS: "999999999" }, "SHOPIFY_SYNC_SECONDS must be at most"],
])("%o is refused by name", (environment, message) => {
  const read = () => readSettings({ ...BASE, ...environment });
  expect(read).toThrow(InputError);
  expect(read).toThrow(message);
});

test.each([
  ["USA", "US"],
  ["ca", "CA"],
  ["United Kingdom", "GB"],
  ["Germany", "DE"],
  ["Serbia", "RS"],
])("an address in %s is sent as %s", (country, countryCode) => {
  expect(addressInputOf({ line1: "2 Oak Rd", city: "Town", country }, null)).toMatchObject({ countryCode });
});
