import type { Minor } from "./amount.ts";

/**
 * Splits `total` in proportion to `weights` by largest remainder, so the shares always add up to it.
 * Ties go to the earlier share. Weights that are all zero count as equal.
 */
export function prorate(total: Minor, weights: readonly number[]): Minor[] {
  const used = weights.some((weight) => weight > 0) ? weights.map(BigInt) : weights.map(() => 1n);
  const whole = used.reduce((sum, weight) => sum + weight, 0n);
  const parts = used.map((weight) => ({
    share: Number((BigInt(total) * weight) / whole),
    remainder: (BigInt(total) * weight) % whole,
  }));
  const left = total - parts.reduce((sum, part) => sum + part.share, 0);
  for (const part of parts.toSorted((a, b) => Number(b.remainder - a.remainder)).slice(0, left)) part.share += 1;
  return parts.map((part) => part.share);
}

/** What the first `count` of `units` equal units carry of `total`. Odd minor units go to the earliest. */
export function shareOfUnits(total: Minor, count: number, units: number): Minor {
  if (count >= units) return total;
  const odd = total % units;
  return ((total - odd) / units) * count + Math.sign(odd) * Math.min(count, Math.abs(odd));
}

/** `amount × numerator ÷ denominator`, with a half rounded up. */
export function scale(amount: Minor, numerator: number, denominator: number): Minor {
  return Number((2n * BigInt(amount) * BigInt(numerator) + BigInt(denominator)) / (2n * BigInt(denominator)));
}

/** A percentage, given to at most two decimal places, of an amount. */
export function percentOf(amount: Minor, percent: number): Minor {
  return scale(amount, Math.round(percent * 100), 10_000);
}
