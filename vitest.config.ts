import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { isAvailable, noSkips } from "./test/support/needs.ts";
import { postgresPrograms } from "./test/support/postgres-server.ts";

const MOST_WORKERS = 8;

// Loading the engine takes longer than most files' tests do, so a worker keeps its modules from file to file.
const shared = { testTimeout: 120_000, hookTimeout: 120_000, isolate: false };

const sqlite = {
  name: "sqlite",
  include: ["src/**/*.test.ts", "test/**/*.test.ts"],
  exclude: ["test/postgres/**", "test/browser/**"],
};

// Everything that touches the store runs again on PostgreSQL. The rest would only repeat themselves.
const postgres = {
  name: "postgres",
  include: ["test/**/*.test.ts"],
  exclude: [
    "test/{browser,demo,fuzz,project,properties}/**",
    "test/models/bench-reader.test.ts",
    "test/scenarios/{samples,eval-command}.test.ts",
  ],
  globalSetup: ["test/support/postgres-setup.ts"],
};

const browser = { name: "browser", include: ["test/browser/**/*.test.ts"], isolate: true };

const projects = [sqlite, browser, ...(isAvailable("PostgreSQL", postgresPrograms()) ? [postgres] : [])];

export default defineConfig({
  test: {
    reporters: process.env.REDRESS_NO_SKIPS ? ["default", noSkips] : ["default"],
    maxWorkers: Math.min(MOST_WORKERS, availableParallelism()),
    projects: projects.map((project) => ({ test: { ...shared, ...project } })),
  },
});
