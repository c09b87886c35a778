import { InputError } from "../../base/errors.ts";
import type { Environment } from "../connector.ts";
import { urlSetting } from "../settings.ts";

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

export function requiredUrl(environment: Environment, name: string): URL {
  const url = urlSetting(environment, name);
  if (!url) throw new InputError(`${name} is not set`);
  return url;
}

/** Gives a case's address in the console, where the operator has said where that is. */
export function caseLinks(environment: Environment): (caseId: string) => string | undefined {
  const url = urlSetting(environment, "REDRESS_PUBLIC_URL");
  return (caseId) => url && `${url.origin}${url.pathname.replace(/\/+$/, "")}/cases/${encodeURIComponent(caseId)}`;
}
