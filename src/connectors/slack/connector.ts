import type { Connect } from "../connector.ts";

export const connect: Connect = () => ({
  name: "slack",
  check: async () => [{ status: "failed", message: "This connector is not built yet." }],
});
