interface Actor {
  /** Told whether the work ran to its end, as against crashing or throwing. */
  onEnd?(finished: boolean): void;
}

/**
 * Runs one actor at a time on a clock of its own. An actor runs until it pauses, so the order of all that happens
 * follows from the lengths of the pauses, and so from the seed.
 */
export class Scheduler {
  private readonly waiting: { at: number; actor: Actor; resume(): void }[] = [];
  private current: Actor | undefined;
  private handBack = () => {};

  constructor(
    public now: number,
    private readonly onError: (error: unknown) => void,
  ) {}

  get isInActor() {
    return this.current !== undefined;
  }

  spawn(afterMs: number, work: () => unknown, onEnd?: Actor["onEnd"]) {
    const resume = async () => {
      try {
        await work();
        this.end(true);
      } catch (error) {
        this.onError(error);
        this.end(false);
      }
    };
    this.waiting.push({ at: this.now + afterMs, actor: { onEnd }, resume });
  }

  pause(ms: number) {
    return new Promise<void>((resume) => {
      this.waiting.push({ at: this.now + ms, actor: this.current ?? {}, resume });
      this.handBack();
    });
  }

  /** As in a killed process, no `catch` or `finally` runs after this. */
  crash() {
    return new Promise<never>(() => this.end(false));
  }

  async runUntilIdle() {
    while (this.waiting.length > 0) {
      const next = this.waiting.reduce((first, each) => (each.at < first.at ? each : first));
      this.waiting.splice(this.waiting.indexOf(next), 1);
      this.now = Math.max(this.now, next.at);
      this.current = next.actor;
      await new Promise<void>((handBack) => {
        this.handBack = handBack;
        next.resume();
      });
    }
    this.current = undefined;
  }

  private end(finished: boolean) {
    this.current?.onEnd?.(finished);
    this.handBack();
  }
}
