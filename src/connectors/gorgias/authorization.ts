import { z } from "zod";
import { canonicalJson, sha256 } from "../../base/digest.ts";
import { helpdeskClient } from "../helpdesk/client.ts";
import { HelpdeskError } from "../helpdesk/helpdesk.ts";
import { renewingToken } from "../helpdesk/token.ts";
import { openRefreshTokens, type RefreshTokens } from "../refresh-tokens.ts";
import type { GorgiasSettings, OAuthApp } from "./settings.ts";

const ROTATED_TOKEN = "gorgias_refresh_token";

const grantSchema = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.number().nullish(),
  refresh_token: z.string().nullish(),
});

const basic = (user: string, password: string): string =>
  `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;

const isRefused = (error: unknown): boolean =>
  error instanceof HelpdeskError && (error.status === 400 || error.status === 401);

function explainRefusal(error: unknown): never {
  if (isRefused(error))
    throw new HelpdeskError("Gorgias refused the client ID, client secret or refresh token.", { status: 401 });
  throw error;
}

const opened = new Map<string, RefreshTokens>();

/** The connector and "Test" share these, or one would spend a refresh token that the other still needs. */
function refreshTokensFor({ origin }: URL, { clientId, refreshToken }: OAuthApp): RefreshTokens {
  const id = sha256(canonicalJson([origin, clientId, refreshToken]));
  const tokens = opened.get(id) ?? openRefreshTokens(ROTATED_TOKEN, clientId, refreshToken);
  opened.set(id, tokens);
  return tokens;
}

interface SignIn {
  authorization(renew: boolean): Promise<string> | string;
  refreshTokens?: RefreshTokens;
}

export function signInFor({ email, credentials, baseUrl, timeoutMs }: GorgiasSettings): SignIn {
  if ("apiKey" in credentials) return { authorization: () => basic(email, credentials.apiKey) };
  const client = helpdeskClient({ title: "Gorgias", baseUrl, timeoutMs });
  const headers = { authorization: basic(credentials.clientId, credentials.clientSecret) };
  const refreshTokens = refreshTokensFor(baseUrl, credentials);

  function requestGrant(token: string): Promise<z.output<typeof grantSchema>> {
    const body = new URLSearchParams({ grant_type: "refresh_token", refresh_token: token });
    return client.json(grantSchema, "POST", "/oauth/token", { body, headers });
  }

  const accessToken = renewingToken(() => refreshTokens.redeem(requestGrant, isRefused).catch(explainRefusal));
  return {
    refreshTokens,
    async authorization(renew) {
      const header = await accessToken(renew);
      await refreshTokens.save();
      return header;
    },
  };
}
