import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { InputError, messageOf } from "./errors.ts";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

const SAMPLE_BYTES = 4096;

/** What Windows-1252 has at 0x80 to 0x9F. Elsewhere it equals Latin-1. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** The encoding that a file's first bytes prove, if they prove one. */
export function evidentEncoding(start: Uint8Array): Encoding | undefined {
  if (start[0] === 0xef && start[1] === 0xbb && start[2] === 0xbf) return "utf-8";
  if (start[0] === 0xff && start[1] === 0xfe) return "utf-16le";
  if (start[0] === 0xfe && start[1] === 0xff) return "utf-16be";
  // In UTF-16 every digit, space and Latin letter has a zero byte, always on the same side.
  const sample = start.subarray(0, SAMPLE_BYTES);
  const zerosAt = (side: number): number => sample.filter((byte, index) => byte === 0 && index % 2 === side).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (odd > sample.length / 8 && odd > even * 4) return "utf-16le";
  if (even > sample.length / 8 && even > odd * 4) return "utf-16be";
  return undefined;
}

// Some Node releases decode "windows-1252" as Latin-1, which loses the euro sign and curly quotes.
function decodeWindows1252(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    .toString("latin1")
    .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252.charAt(character.charCodeAt(0) - 0x80));
}

/** Decodes a file piece by piece, dropping its byte-order mark. Pass `last` with the final piece. */
export function decoderFor(encoding: Encoding): (bytes: Uint8Array, last: boolean) => string {
  if (encoding === "windows-1252") return decodeWindows1252;
  const decoder = new TextDecoder(encoding);
  return (bytes, last) => decoder.decode(bytes, { stream: !last });
}

/** Reads UTF-8 or UTF-16, with or without a byte-order mark. Anything else is taken as Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  return decoderFor(evidentEncoding(bytes) ?? (isUtf8(bytes) ? "utf-8" : "windows-1252"))(bytes, true);
}

const CAUSES: Record<string, string> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  EISDIR: "is a folder, not a file",
  EACCES: "permission to read it was denied",
};

/** Why a file could not be read, in plain words. */
export function unreadableCause(error: unknown): string {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  return CAUSES[code] ?? `cannot be read (${messageOf(error)})`;
}

export function showBytes(bytes: number): string {
  if (bytes >= 2 ** 20) return `${Number((bytes / 2 ** 20).toFixed(1))} MiB`;
  return bytes >= 2 ** 10 ? `${Number((bytes / 2 ** 10).toFixed(1))} KiB` : `${bytes} bytes`;
}

export async function readTextFile(path: string, mostBytes: number): Promise<string> {
  const pieces: Buffer[] = [];
  let size = 0;
  try {
    // Counting while reading also bounds a pipe, which has no size to ask for.
    for await (const piece of createReadStream(path) as AsyncIterable<Buffer>) {
      size += piece.length;
      if (size > mostBytes) break;
      pieces.push(piece);
    }
  } catch (error) {
    throw new InputError(`${path}: ${unreadableCause(error)}`);
  }
  if (size > mostBytes) throw new InputError(`${path}: is larger than the limit of ${showBytes(mostBytes)}`);
  return decodeText(Buffer.concat(pieces));
}
