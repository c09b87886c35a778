export interface Finding {
  measure: string;
  result: string;
  target?: string;
  met?: boolean;
}

/** `scale` shrinks the large runs, for a quick look. Only a scale of 1 measures the targets. */
export type Benchmark = (options: { folder: string; scale: number }) => Promise<Finding[]>;

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? Number.NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumFractionDigits: value >= 100 ? 0 : value >= 10 ? 1 : 2 });
}

/** The median, with the range in brackets. */
export function spread(values: readonly number[], unit = ""): string {
  return `${figure(median(values))}${unit} (${figure(Math.min(...values))} to ${figure(Math.max(...values))})`;
}

export async function elapsedMs(work: () => Promise<unknown> | unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Runs each contender in turn, round after round, so that a slow spell falls on all of them. The first round warms up. */
export async function interleaved<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number[]>> {
  const names = Object.keys(contenders) as Name[];
  const results = Object.fromEntries(names.map((name) => [name, [] as number[]])) as Record<Name, number[]>;
  for (let round = 0; round <= rounds; round += 1) {
    for (const name of names) {
      const value = await contenders[name]();
      if (round > 0) results[name].push(value);
    }
  }
  return results;
}

/** How many times a second `work` runs, one after another. */
export async function perSecond(times: number, work: () => Promise<unknown>): Promise<number> {
  const ms = await elapsedMs(async () => {
    for (let done = 0; done < times; done += 1) await work();
  });
  return (times * 1000) / ms;
}
