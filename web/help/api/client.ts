const TIMEOUT_MS = 60_000;

/** `status` is 0 when no reply came. The message is fit to show. */
export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;

/** Trying again can help. */
export const isPassing = (error: unknown): boolean =>
  error instanceof ApiError && (error.status === 0 || error.status >= 500);

const UNREACHABLE = "We could not reach the shop.";

/** A `GET`, or with a body a `POST`. */
export async function call<Reply>(path: string, token?: string, body?: object): Promise<Reply> {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(body),
    credentials: "omit",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  if (!response) throw new ApiError(0, UNREACHABLE);
  // A proxy in front of the service answers in HTML.
  const reply: unknown = await response.json().catch(() => undefined);
  if (response.status >= 500 || (response.ok && !reply)) throw new ApiError(0, UNREACHABLE);
  if (response.ok) return reply as Reply;
  const { detail = "The shop could not take that." } = (reply ?? {}) as { detail?: string };
  throw new ApiError(response.status, detail);
}
