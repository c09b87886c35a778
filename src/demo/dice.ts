import { type Random, seededRandom } from "../base/random.ts";

export function inTurn<T>(choices: readonly T[], turn: number): T {
  const choice = choices[turn % choices.length];
  if (choice === undefined) throw new Error("There is nothing to choose from");
  return choice;
}

/** The same throws for the same seed. */
export class Dice {
  private readonly random: Random;

  constructor(seed: string) {
    this.random = seededRandom(seed);
  }

  between([least, most]: readonly [number, number]): number {
    return least + this.random() * (most - least);
  }

  whole(least: number, most: number): number {
    return Math.floor(this.between([least, most + 1]));
  }

  oneOf<T>(choices: readonly T[]): T {
    return inTurn(choices, this.whole(0, choices.length - 1));
  }

  chance(share: number): boolean {
    return this.random() < share;
  }
}
