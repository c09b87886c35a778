// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const modifiedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
const newestIn = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((name) => modifiedAt(join(folder, name))));

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (modifiedAt("node_modules/.package-lock.json") < modifiedAt("package-lock.json")) {
  console.error("Installing dependencies…");
  run("npm ci --include=dev");
}

const entry = "dist/cli/main.js";
if (process.argv.includes("--force") || modifiedAt(entry) < newestIn("src")) {
  console.error("Building…");
  rmSync("dist", { recursive: true, force: true });
  run("npx tsc --noEmitOnError");
  chmodSync(entry, 0o755);
}
