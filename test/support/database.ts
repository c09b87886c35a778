import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { inject, onTestFinished } from "vitest";

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "redress-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** An empty database of the kind under test. A `shared` one can be opened more than once, and by other processes. */
export async function freshDatabase({ shared = false } = {}): Promise<string> {
  const url = inject("postgresUrl");
  if (!url) return shared ? `sqlite:${join(temporaryFolder(), "redress.db")}` : ":memory:";
  const schema = `test_${randomBytes(8).toString("hex")}`;
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`create schema ${schema}`).finally(() => client.end());
  return `${url}?options=${encodeURIComponent(`-c search_path=${schema}`)}`;
}
