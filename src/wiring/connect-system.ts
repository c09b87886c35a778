import { InputError, messageOf } from "../base/errors.ts";
import { rememberCarrier } from "../cases/labels/known-carrier.ts";
import type { Connect, Connector, Environment } from "../connectors/connector.ts";
import { startChannel } from "../connectors/deliveries/follow.ts";
import { ENTRIES, isTurnedOn } from "../connectors/registry.ts";
import { isSwitchedOn, urlSetting } from "../connectors/settings.ts";
import { type Engine, makeChange, SYSTEM } from "../engine/engine.ts";
import { rememberProvider } from "../ledger/known-providers.ts";
import { type BuiltConnector, buildConnector } from "./settings/built-connector.ts";
import { declares, type Layered, layer, withoutSecrets } from "./settings/layer.ts";
import {
  NOTHING_STORED,
  only,
  readRows,
  type StoredValues,
  unsealRows,
  type Values,
} from "./settings/stored-values.ts";
import type { StoredSettings, System, SystemOptions } from "./system.ts";

const FOLLOW_EVERY_MS = 1000;
const RETRY_ATTACH_MS = 30_000;
const JOB_QUEUE = "job queue";

interface Wanted {
  name: string;
  load(): Promise<{ connect: Connect }>;
}

function wantedBy(environment: Environment, { longRunning, database = "" }: SystemOptions): Wanted[] {
  const wanted = ENTRIES.filter((entry) => isTurnedOn(entry, environment));
  const queue: Wanted = {
    name: JOB_QUEUE,
    async load() {
      const { connect } = await import("../connectors/job-queue/connector.ts");
      const { REDRESS_CONCURRENCY } = environment;
      return { connect: () => connect({ REDRESS_CONCURRENCY, DATABASE_URL: database }) };
    },
  };
  return [
    ...wanted.map(({ form, load }) => ({ name: form.name, load })),
    ...(longRunning && database.startsWith("postgres") ? [queue] : []),
  ];
}

/**
 * A mistake in the environment stops the start. One that the stored settings may have caused must not, since it is put
 * right in the console. A connector can read another's settings, so the environment is tried alone.
 */
async function throwIfInEnvironment(name: string, rows: Values, { environment, problems }: Layered): Promise<void> {
  const entry = ENTRIES.find(({ form }) => form.name === name);
  if (!entry || Object.keys(rows).some((variable) => declares(entry.form, variable))) return;
  if (problems.has(name)) throw new InputError(problems.get(name));
  if (isTurnedOn(entry, environment)) await (await entry.load()).connect(environment).close?.();
}

async function rememberProviders(engine: Engine): Promise<void> {
  for (const { name } of engine.providers)
    await makeChange(engine, SYSTEM, (change) => rememberProvider(change, name), []);
  if (engine.carriers.length > 0) await engine.store.write((tx) => rememberCarrier(tx, engine), []);
}

/** Gives an engine its connectors and modes, and keeps them in step with the stored settings. `close` leaves the store open. */
export async function connectSystem(engine: Engine, options: SystemOptions): Promise<System> {
  const given = { ...options.environment };
  const own = { ...engine, connectors: options.connectors ?? [] };
  const listeners = new Set<() => Promise<unknown>>();
  const closing = new Set<Promise<unknown>>();
  let built = new Map<string, BuiltConnector>();
  let current: Layered = { environment: given, problems: new Map() };
  let connectors: Connector[] = [];
  let followed: string | undefined;
  let retryAt = Number.POSITIVE_INFINITY;
  let isClosed = false;

  function publish(): void {
    connectors = [...own.connectors, ...[...built.values()].map(({ connector }) => connector)];
    engine.providers = [...own.providers, ...connectors.flatMap(({ provider }) => provider ?? [])];
    engine.carriers = [...own.carriers, ...connectors.flatMap(({ carrier }) => carrier ?? [])];
    engine.advisor = own.advisor ?? connectors.find(({ advisor }) => advisor)?.advisor;
  }

  function retire(gone: Connector[]): void {
    const closed = Promise.allSettled([...listeners].map((listener) => listener()))
      .then(() => Promise.allSettled(gone.map(async (connector) => connector.close?.())))
      .finally(() => closing.delete(closed));
    closing.add(closed);
  }

  async function apply(stored: StoredValues): Promise<void> {
    const isStart = followed === undefined;
    const next = layer(given, stored, engine.vault);
    const { environment, problems } = next;
    const shadow = options.shadow ?? isSwitchedOn(environment, "REDRESS_SHADOW");
    const publicUrl = own.publicUrl ?? urlSetting(environment, "REDRESS_PUBLIC_URL")?.href.replace(/\/*([?#].*)?$/, "");
    // Connectors decide what to start when they are attached, and in shadow mode they start less.
    const isNewMode = isStart || shadow !== engine.shadow;

    function fail(name: string, error: unknown): void {
      if (!problems.has(name)) problems.set(name, withoutSecrets(messageOf(error), environment));
    }

    const earlier = [...built.values()];
    const wanted = new Map<string, BuiltConnector>();
    for (const { name, load } of wantedBy(environment, options)) {
      const running = built.get(name);
      const isKept = running && !isNewMode && !running.isOutdatedBy(environment);
      try {
        wanted.set(name, isKept ? running : buildConnector((await load()).connect, environment));
      } catch (error) {
        if (isStart && name === JOB_QUEUE) throw error;
        fail(name, error);
      }
    }
    for (const name of isStart ? problems.keys() : [])
      await throwIfInEnvironment(name, stored.rows, layer(given, NOTHING_STORED, engine.vault));
    // A letter released between going live and a channel's `attach` would lie before its cursor, and never be sent.
    if (engine.shadow && !shadow && !isStart)
      for (const { name } of connectors) await startChannel({ ...engine, shadow }, name);
    [built, current] = [wanted, next];
    Object.assign(engine, { shadow, publicUrl });
    publish();

    const unattached: Connector[] = [];
    retryAt = Number.POSITIVE_INFINITY;
    const fresh = [...wanted].filter(([, each]) => !earlier.includes(each));
    try {
      if (isNewMode) for (const connector of own.connectors) await connector.attach?.(engine);
      for (const [name, { connector }] of fresh) {
        try {
          await connector.attach?.(engine);
        } catch (error) {
          if (isStart && (name === JOB_QUEUE || !options.storedSettings)) throw error;
          fail(name, error);
          built.delete(name);
          publish();
          unattached.push(connector);
          retryAt = performance.now() + RETRY_ATTACH_MS;
        }
      }
    } finally {
      const replaced = earlier.map(({ connector }) => connector).filter((each) => !connectors.includes(each));
      retire([...replaced, ...unattached]);
    }
    if (options.longRunning && !shadow) await rememberProviders(engine);
    for (const [connector, cause] of problems)
      engine.log.warn({ connector, cause }, "A connector's settings do not load");
  }

  async function follow(): Promise<void> {
    if (isClosed) return;
    const rows = await readRows(engine.store.db);
    // A shop that is not live does nothing, whichever program opens its store.
    const isFollowed = (variable: string): boolean => options.storedSettings || variable === "REDRESS_SHADOW";
    const stored = unsealRows(engine.vault, only(rows, isFollowed));
    // A key that has come back changes what can be read, with no change in the store.
    const seen = JSON.stringify([stored.rows, Object.keys(stored.values)]);
    if (seen === followed && performance.now() < retryAt) return;
    await apply(stored);
    followed = seen;
  }

  let following: Promise<void> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  function refresh(): Promise<void> {
    const done = following.then(follow);
    following = done.catch(() => {});
    return done;
  }

  function followLater(): void {
    if (isClosed) return;
    const warn = (error: unknown): void =>
      engine.log.warn({ cause: messageOf(error) }, "The stored settings could not be read, and stay as they were");
    timer = setTimeout(() => refresh().catch(warn).finally(followLater), FOLLOW_EVERY_MS).unref();
  }

  async function close(): Promise<void> {
    isClosed = true;
    clearTimeout(timer);
    await following;
    await engine.background?.stop();
    await Promise.allSettled([...closing, ...connectors.map(async (connector) => connector.close?.())]);
  }

  await refresh().catch((error: unknown) => close().then(() => Promise.reject(error)));
  followLater();
  const stored: StoredSettings = {
    given,
    problems: () => current.problems,
    refresh,
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  return {
    engine,
    get connectors() {
      return connectors;
    },
    get environment() {
      return current.environment;
    },
    stored: options.storedSettings ? stored : undefined,
    close,
  };
}
