import { defineConfig } from "vitest/config";
import { isAvailable } from "./test/support/needs.ts";
import { postgresPrograms } from "./test/support/postgres-server.ts";

const limits = { testTimeout: 120_000, hookTimeout: 120_000 };

const sqlite = { name: "sqlite", include: ["src/**/*.test.ts", "test/**/*.test.ts"], exclude: ["test/postgres/**"] };

// Everything that touches the store runs again on PostgreSQL. The rest would only repeat themselves.
const postgres = {
  name: "postgres",
  include: ["test/**/*.test.ts"],
  exclude: [
    "test/browser/**",
    "test/fuzz/**",
    "test/project/**",
    "test/properties/**",
    "test/scenarios/{samples,eval-command}.test.ts",
  ],
  globalSetup: ["test/support/postgres-setup.ts"],
};

const projects = isAvailable("PostgreSQL", postgresPrograms()) ? [sqlite, postgres] : [sqlite];

export default defineConfig({ test: { projects: projects.map((project) => ({ test: { ...limits, ...project } })) } });
