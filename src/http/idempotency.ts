// Makes any change safe to send twice. The key is stored in the request's first transaction, so the two commit together:
// a request that changed something always has its key on record, and one that changed nothing leaves no trace.

import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { CompactEncrypt, compactDecrypt } from "jose";
import { canonicalJson, sha256 } from "../base/digest.ts";
import { InputError, messageOf } from "../base/errors.ts";
import { addDays } from "../base/time.ts";
import { type Engine, now } from "../engine/engine.ts";
import { LOCKS } from "../store/lock-names.ts";
import type { Tables } from "../store/schema.ts";
import type { Db, Touches, Tx } from "../store/store.ts";
import { problem, unavailable } from "./problems.ts";

const LONGEST_KEY = 200;
const DAYS_KEPT = 1;
const LONGEST_REPLY_KEPT = 2 ** 20;
const POLL_MS = 100;
const MOST_POLLS = 50;
/** A request that is still running after this long is taken to have died with its process. */
const LONGEST_RUN_MS = 600_000;

type Row = Tables["idempotent_requests"];

export interface KeyedRequest {
  key: string;
  /** The caller and the route. The same key from another caller, or on another route, is another request. */
  scope: readonly string[];
  content: unknown;
  /** Redress's signing secret. */
  secret: string;
}

interface Attempt extends Pick<Row, "id" | "digest"> {
  engine: Engine;
  /** A reply can hold a new API key or a sign-in link, so it is encrypted with a key that the store cannot give. */
  cipherKey: Uint8Array;
}

/** Rolls back the first transaction of a request whose twin got there first. */
class KeyTaken extends Error {}

function attemptOf(engine: Engine, { key, scope, content, secret }: KeyedRequest): Attempt {
  if (key.length > LONGEST_KEY) throw new InputError(`the Idempotency-Key header is over ${LONGEST_KEY} characters`);
  const name = canonicalJson([...scope, key]);
  const cipherKey = createHmac("sha256", secret).update(name).digest();
  return { engine, cipherKey, id: sha256(name), digest: sha256(canonicalJson([key, content])) };
}

const oldestKept = (engine: Engine): string => addDays(now(engine), -DAYS_KEPT);

function earlierOf(db: Db, { engine, id }: Attempt): Promise<Row | undefined> {
  const rows = db.selectFrom("idempotent_requests").selectAll().where("id", "=", id);
  return rows.where("created_at", ">=", oldestKept(engine)).executeTakeFirst();
}

async function takeKey(tx: Tx, attempt: Attempt): Promise<void> {
  const { engine, id, digest } = attempt;
  if (await earlierOf(tx, attempt)) throw new KeyTaken();
  await tx.deleteFrom("idempotent_requests").where("id", "=", id).execute();
  await tx
    .insertInto("idempotent_requests")
    .values({ id, digest, state: "running", created_at: now(engine) })
    .execute();
}

async function seal(response: Response, { cipherKey }: Attempt): Promise<string | null> {
  const body = await response.clone().text();
  if (body.length > LONGEST_REPLY_KEPT) return null;
  const reply = JSON.stringify({ body, status: response.status, type: response.headers.get("Content-Type") });
  return new CompactEncrypt(Buffer.from(reply)).setProtectedHeader({ alg: "dir", enc: "A256GCM" }).encrypt(cipherKey);
}

async function replay({ reply }: Row, { cipherKey }: Attempt): Promise<Response> {
  // The reply cannot be decrypted if the signing secret has changed since.
  const opened = reply && (await compactDecrypt(reply, cipherKey).catch(() => undefined));
  if (!opened) return problem(409, "already_done", "This was already carried out, and its reply is no longer kept.");
  const { body, status, type } = JSON.parse(Buffer.from(opened.plaintext).toString());
  return new Response(body, { status, headers: { "Content-Type": type, "Idempotent-Replayed": "true" } });
}

/** The reply to a repeat, or `undefined` while the first request is still running. */
async function replyToRepeat(earlier: Row, attempt: Attempt): Promise<Response | undefined> {
  if (earlier.digest !== attempt.digest)
    return problem(409, "conflict", "This Idempotency-Key was already used with other content. Use a new one.");
  if (earlier.state === "done") return replay(earlier, attempt);
  const ageMs = attempt.engine.clock().getTime() - Date.parse(earlier.created_at);
  if (earlier.state === "running" && ageMs < LONGEST_RUN_MS) return undefined;
  return problem(
    409,
    "interrupted",
    "This was begun and then interrupted. Check what it did before you send it again.",
  );
}

/** Records how a request ended. A refusal frees the key, so that it can be tried again when its cause has gone. */
async function finish(attempt: Attempt, response: Response | undefined): Promise<void> {
  const { engine, id } = attempt;
  const refused = response && !response.ok && response.status < 500;
  const reply = response?.ok ? await seal(response, attempt) : null;
  const state = response?.ok ? "done" : "interrupted";
  await engine.store.write<unknown>(
    (tx) =>
      refused
        ? tx.deleteFrom("idempotent_requests").where("id", "=", id).execute()
        : tx.updateTable("idempotent_requests").set({ state, reply }).where("id", "=", id).execute(),
    [LOCKS.idempotencyKey(id)],
  );
  // Outside a transaction, so that it holds these rows for no longer than it runs.
  await engine.store.db.deleteFrom("idempotent_requests").where("created_at", "<", oldestKept(engine)).execute();
}

/** Runs a request on an engine whose first transaction also takes the key. `undefined` means that a twin has it. */
async function runFirst(
  attempt: Attempt,
  handle: (engine: Engine) => Promise<Response>,
): Promise<Response | undefined> {
  const { engine } = attempt;
  let taken = false;
  async function write<T>(work: (tx: Tx) => Promise<T>, touches?: Touches): Promise<T> {
    const withKey = async (given: Touches): Promise<string[]> => [
      ...(typeof given === "function" ? await given() : given),
      LOCKS.idempotencyKey(attempt.id),
    ];
    const result = await engine.store.write(
      async (tx) => {
        if (!taken) await takeKey(tx, attempt);
        return work(tx);
      },
      touches && (() => withKey(touches)),
    );
    taken = true;
    return result;
  }
  let response: Response | undefined;
  try {
    response = await handle({ ...engine, store: { ...engine.store, write } });
  } catch (error) {
    if (!(error instanceof KeyTaken)) throw error;
  } finally {
    // The change has committed, so its caller is told so even if the reply cannot be kept.
    if (taken)
      await finish(attempt, response).catch((error: unknown) =>
        engine.log.warn({ cause: messageOf(error) }, "A reply could not be kept for its Idempotency-Key"),
      );
  }
  // Some requests are refused before they write, and the cause may be what their twin has just done.
  const lostRace = !taken && !response?.ok && (await earlierOf(engine.store.db, attempt));
  return lostRace ? undefined : response;
}

/** Handles a request at most once, on any node. A repeat gets the first reply, and waits briefly for it if need be. */
export async function handleOnce(
  engine: Engine,
  request: KeyedRequest,
  handle: (engine: Engine) => Promise<Response>,
): Promise<Response> {
  const attempt = attemptOf(engine, request);
  let hasRun = false;
  for (let polls = 0; polls < MOST_POLLS; polls += 1) {
    const earlier = await earlierOf(engine.store.db, attempt);
    // An uploaded file can be read only once, so the handler is never run again for the same request.
    if (!earlier && hasRun) break;
    hasRun ||= !earlier;
    const response = await (earlier ? replyToRepeat(earlier, attempt) : runFirst(attempt, handle));
    if (response) return response;
    await sleep(POLL_MS);
  }
  return unavailable("The same request is still under way. Try again.");
}
