// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
// `--force` always builds. `--installed` is for npm's own `prepare` hook, which runs inside an install or a pack.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const BUILT = "dist/.built";

const modifiedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
const newestIn = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((name) => modifiedAt(join(folder, name))));

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const hasTools = () => existsSync("node_modules/typescript") && existsSync("src");

if (process.argv.includes("--installed")) {
  if (!hasTools()) process.exit(0);
} else if (!hasTools() || modifiedAt("node_modules/.package-lock.json") < modifiedAt("package-lock.json")) {
  console.error("Installing dependencies…");
  run("npm ci --include=dev");
}

if (process.argv.includes("--force") || modifiedAt(BUILT) < Math.max(newestIn("src"), newestIn("web"))) {
  console.error("Building…");
  rmSync("dist", { recursive: true, force: true });
  // Types are checked by `npm run typecheck`. Doing it here as well would triple the wait.
  run("npx tsc --noCheck");
  for (const app of ["console", "help"])
    run(`npx vite build --config web/vite.config.ts --mode ${app} --logLevel warn`);
  chmodSync("dist/cli/main.js", 0o755);
  writeFileSync(BUILT, "");
}
