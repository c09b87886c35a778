import type { Connect } from "../connector.ts";
import { chatSettings, embeddingSettings } from "./settings.ts";

export const connect: Connect = (environment) => {
  const endpoints = [chatSettings(environment), embeddingSettings(environment)].flatMap((endpoint) => endpoint ?? []);
  return {
    name: "model",
    check: async () => endpoints.map(({ model }) => ({ status: "warning", message: `${model} is set, and unused.` })),
  };
};
