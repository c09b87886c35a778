import { ModelFailure } from "./failure.ts";

/** The clients get this in place of the key. Given none, they would take one from the process's environment. */
export const PLACEHOLDER_KEY = "unused";

const PASSED_HEADERS = ["accept", "content-type", "user-agent", "anthropic-version", "anthropic-beta"];
const LARGEST_ANSWER_BYTES = 16_000_000;

async function bodyOf({ body }: Response): Promise<Uint8Array<ArrayBuffer> | null> {
  const reader = body?.getReader();
  if (!reader) return null;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > LARGEST_ANSWER_BYTES) {
      await reader.cancel();
      throw new ModelFailure(`its answer was over ${LARGEST_ANSWER_BYTES} bytes`);
    }
    chunks.push(read.value);
  }
  return Buffer.concat(chunks);
}

/**
 * A `fetch` that sends these credentials and no others. The SDKs add tokens and headers that they find in the
 * environment, and a redirect would carry `x-api-key` to another host.
 */
export function fetchWith(credentials: Record<string, string>, deadline?: AbortSignal): typeof fetch {
  return async (url, init) => {
    const passed = [...new Headers(init?.headers)].filter(([name]) => PASSED_HEADERS.includes(name));
    const headers = { ...Object.fromEntries(passed), ...credentials };
    const response = await fetch(url, { ...init, headers, redirect: "manual", signal: deadline ?? init?.signal });
    return new Response(await bodyOf(response), response);
  };
}

export function bearer(key: string | undefined): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}
