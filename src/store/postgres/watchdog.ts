import pg from "pg";
import { StoreError } from "../../base/errors.ts";

/** Time is counted in ticks, so that a stalled event loop here is not taken for a silent database. */
const TICK_MS = 250;
const TICKS_BEFORE_ASKING = 4;
const TICKS_FOR_AN_ANSWER = 10;
const TICKS_OF_REFUSING = 4;

/** Tells one run of one server from any other. */
export async function serverOf(client: pg.ClientBase): Promise<string | undefined> {
  const text = "select extract(epoch from pg_postmaster_start_time())::text as started";
  return (await client.query<{ started: string }>(text)).rows[0]?.started;
}

/**
 * Tells a slow query from a database that is frozen or cut off. When something has waited a second, it tries a new
 * connection, and if that gets no answer either, everything that waits fails. If another server answers, as after a
 * failover, whatever waits for the old one fails.
 */
export class Watchdog {
  /** How often the database has been found silent. A connection from before the last time may be dead. */
  outages = 0;
  /** The server that the latest new connection reached. */
  server: string | undefined;
  /** What waits, oldest first, with the tick at which it began and the server that it waits for. */
  readonly #waiting = new Map<(error: unknown) => void, { since: number; server?: string }>();
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  #ticks = 0;
  #answeredAt = 0;
  #refusesUntil = 0;
  #probe: { client: pg.Client; since: number } | undefined;

  constructor(
    private readonly connectionString: string,
    private readonly place: string,
  ) {}

  watch<T>(start: () => Promise<T>, server?: string): Promise<T> {
    if (this.#ticks < this.#refusesUntil) return Promise.reject(this.#silence());
    return new Promise((resolve, reject) => {
      this.#waiting.set(reject, { since: this.#ticks, server });
      start()
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  reached(server: string | undefined): void {
    this.server = server;
    for (const [reject, waiting] of this.#waiting) {
      if (waiting.server === undefined || waiting.server === server) continue;
      reject(this.#silence());
      this.#waiting.delete(reject);
    }
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#endProbe();
  }

  #silence(): StoreError {
    return new StoreError(`The database at ${this.place} is not available: it does not answer.`);
  }

  #tick(): void {
    this.#ticks += 1;
    const [first] = this.#waiting.values();
    const oldest = first?.since ?? this.#ticks;
    if (this.#probe) {
      if (this.#ticks - this.#probe.since >= TICKS_FOR_AN_ANSWER) this.#giveUp();
    } else if (this.#ticks - Math.max(oldest, this.#answeredAt) >= TICKS_BEFORE_ASKING) void this.#ask();
  }

  async #ask(): Promise<void> {
    const client = new pg.Client({ connectionString: this.connectionString }).on("error", () => {});
    this.#probe = { client, since: this.#ticks };
    // A refusal by the server itself, such as for too many connections, is an answer too.
    const answers = await client
      .connect()
      .then(async () => this.reached(await serverOf(client)))
      .then(
        () => true,
        (error: unknown) => error instanceof pg.DatabaseError,
      );
    if (this.#probe?.client !== client) return;
    if (!answers) return this.#giveUp();
    this.#probe = undefined;
    this.#answeredAt = this.#ticks;
    void client.end();
  }

  #endProbe(): void {
    this.#probe?.client.connection.stream.destroy();
    this.#probe = undefined;
  }

  #giveUp(): void {
    this.#endProbe();
    this.outages += 1;
    this.#refusesUntil = this.#ticks + TICKS_OF_REFUSING;
    for (const reject of this.#waiting.keys()) reject(this.#silence());
    this.#waiting.clear();
  }
}
