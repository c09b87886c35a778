import type { Address } from "./records.ts";

export function showAddress({ line1, line2, city, region, postalCode, country }: Address): string {
  return [line1, line2, city, region, postalCode, country].filter(Boolean).join(", ");
}
