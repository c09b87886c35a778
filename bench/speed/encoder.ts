import type { Encoder } from "../../src/encoder/encoder.ts";
import { encoderFrom } from "../../src/encoder/setting.ts";

/** The sentence encoder, unless it is off or has not been fetched. The caller closes it. */
export async function workingEncoder(): Promise<Encoder | undefined> {
  const encoder = encoderFrom(process.env, () => {});
  if (encoder && !(await encoder.fault())) return encoder;
  encoder?.close();
  return undefined;
}
