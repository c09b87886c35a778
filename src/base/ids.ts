import { randomBytes } from "node:crypto";

/** Crockford's alphabet: no I, L, O or U, so an id survives being read out over the phone. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

export type NewId = (prefix: string, length: number) => string;

export const randomId: NewId = (prefix, length) =>
  `${prefix}-${Array.from(randomBytes(length), (byte) => ALPHABET[byte % ALPHABET.length]).join("")}`;
