import type { Reporter } from "vitest/node";

/** Whether a suite that needs `what` can run. Without it the suite is skipped aloud, or fails where skips are forbidden. */
export function isAvailable(what: string, found: unknown): boolean {
  if (found) return true;
  if (process.env.REDRESS_NO_SKIPS) throw new Error(`${what} is not installed, and REDRESS_NO_SKIPS forbids skipping`);
  process.stderr.write(`Skipping the tests that need ${what}: it is not installed.\n`);
  return false;
}

/** Fails a run in which any test was skipped. */
export const noSkips: Reporter = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    for (const { fullName } of skipped) process.stderr.write(`Skipped, which REDRESS_NO_SKIPS forbids: ${fullName}\n`);
    if (skipped.length > 0) process.exitCode = 1;
  },
};
