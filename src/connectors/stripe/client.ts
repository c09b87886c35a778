import Stripe from "stripe";
import { InputError } from "../../base/errors.ts";
import type { Environment } from "../connector.ts";
import { requiredSetting, urlSetting } from "../settings.ts";

const TIMEOUT_MS = 20_000;

function addressOf(url: URL): Stripe.StripeConfig {
  const protocol = url.protocol === "http:" ? "http" : "https";
  return { protocol, host: url.hostname, port: url.port || (protocol === "http" ? 80 : 443) };
}

export function stripeClient(environment: Environment): Stripe {
  const key = requiredSetting(environment, "STRIPE_SECRET_KEY", "your Stripe account's secret or restricted key");
  if (!/^[sr]k_\w+$/.test(key))
    throw new InputError("STRIPE_SECRET_KEY must be a secret key (sk_…) or a restricted key (rk_…)");
  const url = urlSetting(environment, "STRIPE_API_URL");
  // The ledger does the retrying, because it looks for the refund before each try.
  return new Stripe(key, { maxNetworkRetries: 0, timeout: TIMEOUT_MS, telemetry: false, ...(url && addressOf(url)) });
}
