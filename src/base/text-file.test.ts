import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { decodeText, readTextFile } from "./text-file.ts";

describe("decodeText", () => {
  const text = "Zoë paid €5 – “twice”";

  it.each([
    ["UTF-8", Buffer.from(text)],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16 LE", Buffer.from(text, "utf16le")],
    ["UTF-16 LE with a mark", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16 BE", Buffer.from(text, "utf16le").swap16()],
    ["UTF-16 BE with a mark", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["Windows-1252", Buffer.from("Zo\xeb paid \x805 \x96 \x93twice\x94", "latin1")],
  ])("reads %s", (_, bytes) => expect(decodeText(bytes)).toBe(text));
});

describe("readTextFile", () => {
  const folder = mkdtempSync(join(tmpdir(), "redress-"));
  const path = join(folder, "note.txt");
  writeFileSync(path, "12345");
  afterAll(() => rmSync(folder, { recursive: true }));

  it("reads a file that is exactly at the limit", async () => {
    expect(await readTextFile(path, 5)).toBe("12345");
  });

  it("names a file that is too large, missing or a folder", async () => {
    await expect(readTextFile(path, 4)).rejects.toThrow(`${path}: is larger than the limit of 4 bytes`);
    await expect(readTextFile(`${path}x`, 4)).rejects.toThrow(`${path}x: no such file`);
    await expect(readTextFile(folder, 4)).rejects.toThrow(`${folder}: is a folder`);
  });
});
