import type { Connect } from "../connector.ts";
import { stripeClient } from "./client.ts";

export const connect: Connect = (environment) => {
  const stripe = stripeClient(environment);
  return {
    name: "stripe",
    async check() {
      await stripe.refunds.list({ limit: 1 });
      return [{ status: "ok", message: "Stripe accepts the key." }];
    },
  };
};
