import { setFlagsFromString } from "node:v8";

/** Left alone, V8 lets the heap reach four times what is live before it collects. */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=60");
}
