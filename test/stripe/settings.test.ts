import { expect, test } from "vitest";
import { connect } from "../../src/connectors/stripe/connector.ts";
import { errorReply } from "../support/stripe-api.ts";
import { openStripeShop } from "./stripe-shop.ts";

test.each([
  ["STRIPE_SECRET_KEY", "pk_test_hidden"],
  ["STRIPE_WEBHOOK_SECRET", "hidden"],
  ["STRIPE_API_URL", "hidden"],
])("a bad %s is refused by name, without its value", (name, value) => {
  const attempt = () => connect({ STRIPE_SECRET_KEY: "sk_test_1", [name]: value });
  expect(attempt).toThrow(name);
  expect(attempt).not.toThrow("hidden");
});

test("the check only reads, and warns of a test key, no webhook secret and orders without references", async () => {
  const shop = await openStripeShop({ environment: { STRIPE_WEBHOOK_SECRET: "" }, order: { payments: undefined } });
  expect(await shop.check()).toEqual(
    ["test key", "STRIPE_WEBHOOK_SECRET", "providerRef"].map((words) => ({
      status: "warning",
      message: expect.stringContaining(words),
    })),
  );
  expect(shop.server.requests.filter(({ method }) => method !== "GET")).toEqual([]);
});

test("the check names what a restricted key may not read", async () => {
  const shop = await openStripeShop();
  shop.server.interfere = ({ path }, pass) =>
    path.includes("disputes") ? errorReply(403, "", "Not permitted.") : pass();
  expect(await shop.check()).toContainEqual({ status: "failed", message: expect.stringContaining("disputes") });
});

test("a key that Stripe refuses is reported without being quoted", async () => {
  const shop = await openStripeShop({ environment: { STRIPE_SECRET_KEY: "sk_test_hidden" } });
  const refused = "Stripe does not accept STRIPE_SECRET_KEY.";
  expect(await shop.check()).toEqual([{ status: "failed", message: refused }]);
  expect((await shop.refund("20.00")).actions).toMatchObject([{ status: "pending", problem: refused }]);
});
