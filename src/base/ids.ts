import { randomInt } from "node:crypto";

/** Crockford's alphabet: no I, L, O or U, so an id survives being read out over the phone. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

export type NewId = (prefix: string, length: number) => string;

export const randomId: NewId = (prefix, length) =>
  `${prefix}-${Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join("")}`;
