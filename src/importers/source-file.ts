import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { InputError } from "../base/errors.ts";
import { decoderFor, type Encoding, evidentEncoding, showBytes, unreadableCause } from "../base/text-file.ts";
import { MOST_CSV_BYTES } from "./limits.ts";

const START_CHARACTERS = 65_536;

export interface SourceFile {
  size: number;
  /** Enough of the text to tell its format and find a header. */
  start: string;
  /** The text from its beginning, with every line ending in `\n`. */
  pieces(): AsyncGenerator<{ text: string; bytesRead: number }>;
}

const SIGNATURES: [start: string, complaint: string][] = [
  ["PK\x03\x04", "is a ZIP archive or an Excel workbook; unpack it, or save the sheet as CSV"],
  ["\xd0\xcf\x11\xe0", "is an Excel workbook; save the sheet as CSV"],
  ["\x1f\x8b", "is compressed; unpack it first"],
  ["%PDF", "is a PDF; export the orders as CSV or JSON"],
];

export async function openSourceFile(path: string): Promise<SourceFile> {
  const file = await stat(path).catch((error: unknown) => {
    throw new InputError(unreadableCause(error));
  });
  if (file.isDirectory()) throw new InputError("is a folder, not a file");
  if (!file.isFile()) throw new InputError("is not a regular file; save the data to a file first");
  if (file.size > MOST_CSV_BYTES) {
    throw new InputError(`is larger than the limit of ${showBytes(MOST_CSV_BYTES)}; split it`);
  }
  const encoding = await encodingOf(path);
  let start = "";
  for await (const { text } of textOf(path, encoding)) {
    start += text;
    if (start.length >= START_CHARACTERS) break;
  }
  if (start.trim() === "") throw new InputError("is empty");
  return { size: file.size, start, pieces: () => textOf(path, encoding) };
}

async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw new InputError(unreadableCause(error));
  }
}

// The one byte that is not UTF-8 may be the file's last, so all of it is checked before any of it is read.
async function encodingOf(path: string): Promise<Encoding> {
  const utf8 = new TextDecoder("utf-8", { fatal: true });
  let first = true;
  try {
    for await (const bytes of bytesOf(path)) {
      if (first) refuseBinary(bytes);
      const evident = first ? evidentEncoding(bytes) : undefined;
      if (evident) return evident;
      first = false;
      utf8.decode(bytes, { stream: true });
    }
    utf8.decode();
    return "utf-8";
  } catch (error) {
    if (error instanceof InputError) throw error;
    return "windows-1252";
  }
}

function refuseBinary(bytes: Buffer): void {
  const start = bytes.toString("latin1", 0, 4);
  for (const [signature, complaint] of SIGNATURES) if (start.startsWith(signature)) throw new InputError(complaint);
}

async function* textOf(path: string, encoding: Encoding): ReturnType<SourceFile["pieces"]> {
  const decode = decoderFor(encoding);
  let bytesRead = 0;
  let endedInReturn = false;
  for await (const bytes of bytesOf(path)) {
    bytesRead += bytes.length;
    const decoded = decode(bytes, false);
    const text: string = endedInReturn && decoded.startsWith("\n") ? decoded.slice(1) : decoded;
    endedInReturn = text.endsWith("\r");
    yield { text: text.replace(/\r\n?/g, "\n"), bytesRead };
  }
  yield { text: decode(new Uint8Array(), true), bytesRead };
}
