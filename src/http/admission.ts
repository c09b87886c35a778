import { performance } from "node:perf_hooks";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { StoreError } from "../base/errors.ts";
import { sumOf } from "../base/lists.ts";
import type { Engine } from "../engine/engine.ts";
import { unavailable } from "./problems.ts";

const LONGEST_EXPECTED_WAIT_MS = 400;
/** A pool of callers who each wait for their reply is no overload, so this many are taken whatever the pace. */
const ALWAYS_TAKEN = 16;
/** This many can wait whatever the pace if they come within `BURST_MS`, since a burst ends by itself. */
const BURST = 80;
const BURST_MS = 300;
/** Outside an overload, whoever comes after a burst can join it if they would be done within this. */
const LONGEST_WAIT_IN_BURST_MS = 800;
/** An overload is over when nobody has been refused for this long. */
const CALM_MS = 2000;
/** Those who run side by side are together about this much work. */
const SHARED_WORK_MS = 200;
/** On PostgreSQL much of a change is spent waiting for the network. */
const FEWEST_PLACES = { sqlite: 2, postgres: 8 };
const MOST_PLACES = 32;
/** Bounds memory, and counts those who merely wait too. */
const MOST_UNDER_WAY = 2000;
const INTERVALS_KEPT = 64;
const FIRST_INTERVALS_MS = [20, 20, 20, 20];
const LONGEST_INTERVAL_MS = 1000;
const PROBE_EVERY_MS = 25;
const PROBES_TO_STEP_ASIDE = 4;
/** A probe is one query and a request is dozens, so on a busy node being overtaken says little. */
const WEIGHT_OF_BUSY_PROBE = 0.1;
const BUSY_SHARE_OF_LOOP = 0.7;
/** A probe that takes this much longer than the quickest has stood in a queue. */
const PROBE_QUEUED_MS = 15;

interface Entrant {
  tell(mayStart: boolean): void;
  /** How many probes have overtaken it since it started. */
  overtaken: number;
}

const refusal = (): Response => unavailable("This cannot be taken just now, and nothing was stored. Try again.");

/**
 * Runs a few changes at a time, with a line for the rest, and refuses those whose expected wait is too long: the number
 * ahead of them, times the measured interval between places coming free. Nothing of a refused request is stored.
 */
export class Admission {
  readonly #engine: Engine;
  readonly #line: Entrant[] = [];
  readonly #working = new Set<Entrant>();
  readonly #intervalsMs = [...FIRST_INTERVALS_MS];
  #underWay = 0;
  #arrivals = 0;
  #overloadedUntil = 0;
  /** When the line outgrew its room. */
  #longSince: number | undefined;
  #quickestProbeMs = Number.POSITIVE_INFINITY;
  /** When a place last came free. Unset while there is one to spare, because intervals then measure only demand. */
  #measuringSince: number | undefined;
  #isStarting = false;
  #isProbing = false;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Refuses before the caller is looked up and the body is read, so that an overload costs the database nothing. */
  refuseEarly(): Response | undefined {
    this.#arrivals += 1;
    return performance.now() < this.#overloadedUntil && this.#isTooLong(this.#line.length + 1) ? refusal() : undefined;
  }

  async run(work: () => Promise<Response>): Promise<Response> {
    const entrant: Entrant = { tell() {}, overtaken: 0 };
    this.#arrivals += 1;
    this.#underWay += 1;
    try {
      const mayStart = this.#underWay <= MOST_UNDER_WAY && (await this.#join(entrant));
      return mayStart ? await work() : refusal();
    } catch (error) {
      // Each of those in line would wait just as long to fail.
      if (error instanceof StoreError && this.#working.has(entrant)) this.#refuseFrom(0);
      throw error;
    } finally {
      this.#underWay -= 1;
      this.#leave(entrant);
    }
  }

  get #intervalMs(): number {
    return sumOf(this.#intervalsMs, (ms) => ms) / this.#intervalsMs.length;
  }

  get #places(): number {
    const fewest = FEWEST_PLACES[this.#engine.store.dialect];
    return Math.max(fewest, Math.min(MOST_PLACES, Math.floor(SHARED_WORK_MS / this.#intervalMs)));
  }

  /** How long the line can be, for its last to be done in time. */
  get #room(): number {
    const inTime = Math.max(ALWAYS_TAKEN, Math.floor(LONGEST_EXPECTED_WAIT_MS / this.#intervalMs));
    return Math.max(0, inTime - this.#working.size);
  }

  /** A line that is too long begins an overload, or prolongs it. */
  #isTooLong(length: number): boolean {
    const at = performance.now();
    const fits = length <= this.#room;
    this.#longSince = fits ? undefined : length === 1 ? at : (this.#longSince ?? at);
    const isBurst = at - (this.#longSince ?? at) < BURST_MS;
    const isInTime = (length + this.#working.size) * this.#intervalMs <= LONGEST_WAIT_IN_BURST_MS;
    if (fits || (at >= this.#overloadedUntil && ((isBurst && length <= BURST) || isInTime))) return false;
    this.#overloadedUntil = at + CALM_MS;
    return true;
  }

  #join(entrant: Entrant): Promise<boolean> {
    return new Promise((tell) => {
      this.#line.push(Object.assign(entrant, { tell }));
      if (this.#isTooLong(this.#line.length)) this.#refuseFrom(this.#room);
      void this.#startNext();
    });
  }

  #refuseFrom(position: number): void {
    for (const { tell } of this.#line.splice(position)) tell(false);
  }

  #leave(entrant: Entrant): void {
    if (!this.#working.delete(entrant)) return;
    if (this.#measuringSince !== undefined) {
      const at = performance.now();
      this.#intervalsMs.push(Math.min(LONGEST_INTERVAL_MS, at - this.#measuringSince));
      if (this.#intervalsMs.length > INTERVALS_KEPT) this.#intervalsMs.shift();
      this.#measuringSince = at;
    }
    void this.#startNext();
  }

  async #startNext(): Promise<void> {
    if (this.#isStarting) return;
    this.#isStarting = true;
    if (this.#line.length > 0) await this.#hearArrivals();
    this.#isStarting = false;
    for (const entrant of this.#line.splice(0, Math.max(0, this.#places - this.#working.size))) {
      this.#working.add(entrant);
      entrant.tell(true);
    }
    const isFull = this.#working.size >= this.#places;
    this.#measuringSince = isFull ? (this.#measuringSince ?? performance.now()) : undefined;
    if (isFull) void this.#probe();
  }

  /**
   * Work on SQLite never yields, and Node accepts one connection in a turn of its loop and reads it in the next. Without
   * this pause, an overload would wait unseen in the kernel's buffers. It is bounded, so that
   * refusing cannot starve those who were let in.
   */
  async #hearArrivals(): Promise<void> {
    const until = performance.now() + SHARED_WORK_MS;
    let heard: number;
    do {
      heard = this.#arrivals;
      await nextTurn();
      await nextTurn();
    } while (heard !== this.#arrivals && performance.now() < until);
  }

  /**
   * Sends an empty job through the queues that requests share: the event loop, the database's connections and the
   * encoder. A request that several of these have overtaken waits for something of its own, such as a model, a provider,
   * a locked order or an upload, so it gives up its place and goes on.
   */
  async #probe(): Promise<void> {
    if (this.#isProbing) return;
    this.#isProbing = true;
    const { store, encoder } = this.#engine;
    while (this.#working.size >= this.#places || this.#line.length > 0) {
      const ahead = [...this.#working];
      const loopBefore = performance.eventLoopUtilization();
      await sleep(PROBE_EVERY_MS);
      if (!ahead.some((entrant) => this.#working.has(entrant))) continue;
      const sentAt = performance.now();
      await Promise.all([sql`select 1`.execute(store.db), encoder?.fault()]).catch(() => this.#refuseFrom(0));
      const tookMs = performance.now() - sentAt;
      this.#quickestProbeMs = Math.min(this.#quickestProbeMs, tookMs);
      const isBusy =
        tookMs > this.#quickestProbeMs + PROBE_QUEUED_MS ||
        performance.eventLoopUtilization(loopBefore).utilization > BUSY_SHARE_OF_LOOP;
      for (const entrant of ahead) {
        entrant.overtaken += isBusy ? WEIGHT_OF_BUSY_PROBE : 1;
        if (entrant.overtaken >= PROBES_TO_STEP_ASIDE) this.#leave(entrant);
      }
    }
    this.#isProbing = false;
  }
}
