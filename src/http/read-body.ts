import { InputError, messageOf } from "../base/errors.ts";
import { showBytes } from "../base/text-file.ts";

const DEEPEST_JSON = 32;

export class TooLarge extends Error {}

/** A request's bytes as they arrive. It throws as soon as they pass the limit, whatever the headers claimed. */
export async function* bodyPieces(request: Request, mostBytes: number): AsyncGenerator<Uint8Array> {
  const tooLarge = (): TooLarge => new TooLarge(`The body is over this route's limit of ${showBytes(mostBytes)}.`);
  if (Number(request.headers.get("Content-Length")) > mostBytes) throw tooLarge();
  let size = 0;
  for await (const piece of request.body ?? []) {
    size += piece.length;
    if (size > mostBytes) throw tooLarge();
    yield piece;
  }
}

export async function readBytes(request: Request, mostBytes: number): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  for await (const piece of bodyPieces(request, mostBytes)) pieces.push(piece);
  return Buffer.concat(pieces);
}

function checkDepth(value: unknown, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > DEEPEST_JSON) throw new InputError(`the body is nested more than ${DEEPEST_JSON} deep`);
  for (const inner of Object.values(value)) checkDepth(inner, depth + 1);
}

/** An empty body is an empty object, and a top-level `null` field is one that was left out. */
export async function readJson(request: Request, mostBytes: number): Promise<unknown> {
  const bytes = await readBytes(request, mostBytes);
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes).trim() || "{}");
  } catch (error) {
    throw new InputError(`the body is not valid JSON: ${messageOf(error)}`);
  }
  checkDepth(body);
  if (typeof body !== "object" || body === null || Array.isArray(body))
    throw new InputError("the body must be a JSON object");
  return Object.fromEntries(Object.entries(body).filter(([, value]) => value !== null));
}
