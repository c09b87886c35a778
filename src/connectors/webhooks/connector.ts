import type { Connect } from "../connector.ts";

export const connect: Connect = () => ({
  name: "webhooks",
  check: async () => [{ status: "failed", message: "This connector is not built yet." }],
});
