/** Input that cannot be used as given. The message names the cause and the place. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `work`, putting `place` in front of any complaint that it has about its input. */
export function at<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${place}: ${error.message}`);
    throw error;
  }
}

/** The database cannot be used just now, or not by this version. Nothing was half written. */
export class StoreError extends Error {
  override readonly name: string = "StoreError";
}
