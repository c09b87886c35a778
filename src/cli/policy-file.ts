import { readTextFile } from "../base/text-file.ts";

/** Room for a whole web page, in UTF-16. */
const MOST_BYTES = 8 * 2 ** 20;

export const readPolicyFile = (path: string): Promise<string> => readTextFile(path, MOST_BYTES);
