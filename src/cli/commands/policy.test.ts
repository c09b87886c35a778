import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { redress } from "../../../test/support/cli.ts";
import { temporaryFolder } from "../../../test/support/database.ts";

const PAGE =
  "<h1>Returns</h1><p>We accept returns within 30 days of delivery.</p><h2>Gift cards</h2><p>Gift cards cannot be returned.</p>";

it("takes a web page to a published policy, and refuses a wrong figure", async () => {
  const folder = temporaryFolder();
  const data = ["--data", join(folder, "data")];
  const file = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const page = file("returns.html", PAGE);

  const imported = await redress([
    "policy",
    "import",
    page,
    "--time-zone",
    "Europe/London",
    "--answer",
    "automaticUnder=50",
    ...data,
  ]);
  expect(imported).toMatchObject({ status: 0, stdout: expect.stringMatching(/^---\nformat: 1\n.*Europe\/London/s) });
  expect(imported.stderr).toContain("seniorAbove: Above what amount");
  const found = await redress(["policy", "search", "gift cards", "--file", page, "--json", ...data]);
  expect(found.lines()[0]).toEqual({ section: "Gift cards", text: "Gift cards cannot be returned." });

  const wrong = file("wrong.md", imported.stdout.replace("> 30", "> 60"));
  for (const command of ["check", "publish"])
    expect(await redress(["policy", command, wrong, ...data])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("it uses 60 days"),
    });
  expect(existsSync(join(folder, "data"))).toBe(false);

  expect((await redress(["policy", "publish", file("policy.md", imported.stdout), ...data])).status).toBe(0);
  expect((await redress(["policy", "rollback", "1", "--json", ...data])).lines()).toEqual([
    { version: 1, changed: false },
  ]);
  expect((await redress(["policy", "history", "--json", ...data])).lines()).toMatchObject([
    { version: 1, current: true },
  ]);
});
