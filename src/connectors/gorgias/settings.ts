import { InputError } from "../../base/errors.ts";
import { emailField } from "../../shop/fields.ts";
import type { Environment } from "../connector.ts";
import { isLoopback } from "../deliveries/addresses.ts";
import { isSwitchedOn, numberSetting, requiredSetting, urlSetting } from "../settings.ts";

export const SECRET_HEADER = "X-Redress-Secret";
const SHORTEST_SECRET = 16;

export interface OAuthApp {
  clientId: string;
  clientSecret: string;
  refreshToken: string;
}

export interface GorgiasSettings {
  /** `name.gorgias.com`. */
  domain: string;
  baseUrl: URL;
  /** The Gorgias user whom Redress writes as. */
  email: string;
  credentials: { apiKey: string } | OAuthApp;
  webhookSecret?: string;
  /** The address to mail from when a ticket does not show which of the shop's to use. */
  replyFrom?: string;
  trustsSenders: boolean;
  timeoutMs: number;
}

function domainOf(environment: Environment): string {
  const given = requiredSetting(environment, "GORGIAS_DOMAIN", "the helpdesk's address, as in acme.gorgias.com");
  const [, name] =
    /^(?:https?:\/\/)?([a-z0-9][a-z0-9-]{0,62})(?:\.gorgias\.com(?:\/.*)?)?$/.exec(given.toLowerCase()) ?? [];
  if (!name) throw new InputError("GORGIAS_DOMAIN must be the helpdesk's address, as in acme.gorgias.com");
  return `${name}.gorgias.com`;
}

function addressSetting(environment: Environment, name: string): string | undefined {
  const value = environment[name]?.trim();
  if (value && !emailField.safeParse(value).success) throw new InputError(`${name} must be an email address`);
  return value || undefined;
}

function credentialsOf(environment: Environment): GorgiasSettings["credentials"] {
  const apiKey = environment.GORGIAS_API_KEY?.trim();
  const hasApp = Boolean(environment.GORGIAS_CLIENT_ID?.trim());
  if (apiKey && hasApp) throw new InputError("GORGIAS_API_KEY and GORGIAS_CLIENT_ID are both set; keep one of them");
  if (!hasApp) return { apiKey: requiredSetting(environment, "GORGIAS_API_KEY", "the key on Gorgias's REST API page") };
  return {
    clientId: requiredSetting(environment, "GORGIAS_CLIENT_ID", "the app's client ID"),
    clientSecret: requiredSetting(environment, "GORGIAS_CLIENT_SECRET", "the app's client secret"),
    refreshToken: requiredSetting(environment, "GORGIAS_REFRESH_TOKEN", "what Gorgias gives for the offline scope"),
  };
}

export function readSettings(environment: Environment): GorgiasSettings {
  const domain = domainOf(environment);
  const api = urlSetting(environment, "GORGIAS_API_URL");
  if (api?.protocol === "http:" && !isLoopback(api))
    throw new InputError("GORGIAS_API_URL must be an https address, unless it is on this machine");
  const webhookSecret = environment.GORGIAS_WEBHOOK_SECRET?.trim() || undefined;
  if (webhookSecret && (webhookSecret.length < SHORTEST_SECRET || !/^[ -~]+$/.test(webhookSecret)))
    throw new InputError(`GORGIAS_WEBHOOK_SECRET must be at least ${SHORTEST_SECRET} characters, with no accents`);
  return {
    domain,
    baseUrl: new URL(api?.origin ?? `https://${domain}`),
    email:
      addressSetting(environment, "GORGIAS_EMAIL") ??
      requiredSetting(environment, "GORGIAS_EMAIL", "the address of the Gorgias user whom Redress writes as"),
    credentials: credentialsOf(environment),
    webhookSecret,
    replyFrom: addressSetting(environment, "GORGIAS_REPLY_FROM")?.toLowerCase(),
    trustsSenders: isSwitchedOn(environment, "GORGIAS_TRUST_SENDERS"),
    timeoutMs: numberSetting(environment, "GORGIAS_TIMEOUT_MS", 30_000),
  };
}
