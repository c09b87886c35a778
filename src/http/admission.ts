import { setImmediate as nextTurn } from "node:timers/promises";
import { unavailable } from "./problems.ts";

/** About two seconds of work. */
const MOST_UNDER_WAY = 256;
const MOST_PAUSES = 32;

/**
 * Lets changes start one at a time, and refuses them once too many are under way. Work on SQLite never yields, so
 * without this an overload would wait unseen in the kernel's buffers, and every reply would get slower and slower.
 * Nothing of a refused request is stored.
 */
export class Admission {
  #underWay = 0;
  #arrivals = 0;
  #lastStart: Promise<void> = Promise.resolve();

  async run(work: () => Promise<Response>): Promise<Response> {
    this.#arrivals += 1;
    if (this.#underWay >= MOST_UNDER_WAY) return unavailable("Too much is under way. Try again.");
    this.#underWay += 1;
    try {
      this.#lastStart = this.#lastStart.then(() => this.#hearArrivals());
      await this.#lastStart;
      return await work();
    } finally {
      this.#underWay -= 1;
    }
  }

  /** Node accepts one connection in a turn of its loop, and reads it in the next. */
  async #hearArrivals(): Promise<void> {
    for (let pauses = 0, heard = -1; pauses < MOST_PAUSES && heard !== this.#arrivals; pauses += 1) {
      heard = this.#arrivals;
      await nextTurn();
      await nextTurn();
    }
  }
}
