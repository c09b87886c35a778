import { z } from "zod";
import { canonicalJson, sha256 } from "../../base/digest.ts";
import type { Store } from "../../store/store.ts";
import { openRefreshTokens } from "../refresh-tokens.ts";
import type { OAuthSettings } from "./oauth-settings.ts";
import { MailboxError, withoutSecrets } from "./problems.ts";
import { PROVIDERS } from "./providers.ts";

const TIMEOUT_MS = 15_000;
const RENEW_EARLY_MS = 120_000;
const ROTATED_TOKEN = "mailbox_refresh_token";

const grantSchema = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().catch(3600),
  refresh_token: z.string().optional(),
});
const refusalSchema = z.object({ error: z.string(), error_description: z.string().optional() });

type Grant = z.output<typeof grantSchema>;

const ADVICE: Record<string, string> = {
  invalid_grant: "The refresh token has expired or been revoked. Get a new one.",
  invalid_client: "The client id or its secret is wrong, or the secret has expired.",
  unauthorized_client: "The app is not registered for this account or tenant.",
};

class TokenRefusal extends MailboxError {
  readonly code: string | undefined;

  constructor(message: string, code: string | undefined) {
    super(message);
    this.code = code;
  }
}

async function requestGrant(settings: OAuthSettings, refreshToken: string | undefined): Promise<Grant> {
  const { provider, tokenUrl, clientId, clientSecret } = settings;
  const grantType = refreshToken ? "refresh_token" : "client_credentials";
  const fields = Object.entries({
    grant_type: grantType,
    client_id: clientId,
    client_secret: clientSecret,
    refresh_token: refreshToken,
    scope: PROVIDERS[provider].scopes?.[grantType],
  }).filter((field): field is [string, string] => field[1] !== undefined);
  const { host } = new URL(tokenUrl);
  const response = await fetch(tokenUrl, {
    method: "POST",
    body: new URLSearchParams(fields),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => Promise.reject(new MailboxError(`${host}, which gives the OAuth tokens, could not be reached.`)));
  const body: unknown = await response.json().catch(() => undefined);
  const grant = response.ok ? grantSchema.safeParse(body).data : undefined;
  if (grant) return grant;
  const { error, error_description: said = error } = refusalSchema.safeParse(body).data ?? {};
  const words = said ? `: ${withoutSecrets(said, [clientSecret, refreshToken])}` : "";
  throw new TokenRefusal(
    `${host} gave no OAuth token (${response.status}${words}). ${ADVICE[error ?? ""] ?? ""}`.trim(),
    error,
  );
}

export interface Tokens {
  /** Runs `signIn` with an access token, and once more with a new one if that is refused. */
  use<T>(signIn: (token: string) => Promise<T>, isRefused: (error: unknown) => boolean): Promise<T>;
  /** Keeps rotated refresh tokens in this store, until the function that it returns is called. */
  keepIn(store: Store): () => void;
}

const isSpent = (error: unknown): boolean => error instanceof TokenRefusal && error.code === "invalid_grant";

function openTokens(settings: OAuthSettings): Tokens {
  const { clientId, refreshToken } = settings;
  const refreshTokens = refreshToken ? openRefreshTokens(ROTATED_TOKEN, clientId, refreshToken) : undefined;
  let access: { token: string; untilMs: number } | undefined;
  let renewal: Promise<string> | undefined;

  async function renew(): Promise<string> {
    const request = (token?: string): Promise<Grant> => requestGrant(settings, token);
    const grant = await (refreshTokens?.redeem(request, isSpent) ?? request());
    access = { token: grant.access_token, untilMs: Date.now() + grant.expires_in * 1000 - RENEW_EARLY_MS };
    return access.token;
  }

  async function current(refused?: string): Promise<string> {
    const good = access && access.token !== refused && access.untilMs > Date.now() ? access.token : undefined;
    if (!good)
      renewal ??= renew().finally(() => {
        renewal = undefined;
      });
    const token = good ?? (await renewal) ?? "";
    await refreshTokens?.save();
    return token;
  }

  return {
    async use(signIn, isRefused) {
      const token = await current();
      return signIn(token).catch(async (error: unknown) => {
        if (!isRefused(error)) throw error;
        return signIn(await current(token));
      });
    },
    keepIn: (store) => refreshTokens?.keepIn(store) ?? (() => {}),
  };
}

const opened = new Map<string, Tokens>();

/** Reading, sending and "Test" share these, or one would spend a refresh token that another still needs. */
export function tokensFor(settings: OAuthSettings): Tokens {
  const id = sha256(canonicalJson(settings));
  const tokens = opened.get(id) ?? openTokens(settings);
  opened.set(id, tokens);
  return tokens;
}
