import { type Refusal, refuse } from "../base/refusal.ts";
import { type Engine, makeChange } from "../engine/engine.ts";
import { LOCKS } from "../store/lock-names.ts";
import { checkCode } from "./factor/check-code.ts";
import { countGuess } from "./guesses.ts";
import type { Sessions } from "./sessions.ts";
import { headersWith, markCodeGiven, retireSession, type SignIn, signInOf } from "./sign-in.ts";
import { hasPassword } from "./staff.ts";

interface Proof {
  /** Of the request, with the session's cookie. */
  headers: Headers;
  password?: string;
  code?: string;
}

async function checkProof(
  engine: Engine,
  sessions: Sessions,
  { member, hasFactor }: SignIn,
  { headers, password, code }: Proof,
): Promise<Refusal | undefined> {
  const needsPassword = await hasPassword(engine.store.db, member);
  if (!needsPassword && !hasFactor)
    return refuse(
      "conflict",
      "You have no password to confirm with. Open a new sign-in link, which an admin can give.",
    );
  if (hasFactor && !code) return refuse("unusable", "Give the code from your app, or a recovery code.");
  if (needsPassword) {
    if (!password) return refuse("unusable", "Give your password.");
    const isRight = await sessions.isPassword(headers, password);
    const refusal = await makeChange(
      engine,
      member.email,
      (change) => countGuess(change, member, "password", isRight),
      [LOCKS.staffMember(member.id)],
    );
    if (refusal) return refusal;
  }
  return hasFactor ? checkCode(engine, member, code ?? "") : undefined;
}

/** Gives the cookies of a fresh session. It is a new one, so that a stolen copy of the old cookie gains nothing. */
export async function confirmIdentity(
  engine: Engine,
  sessions: Sessions,
  signIn: SignIn,
  proof: Proof,
): Promise<string[] | Refusal> {
  const refusal = await checkProof(engine, sessions, signIn, proof);
  if (refusal) return refusal;
  const cookies = (await sessions.useLinkToken(await sessions.newLinkToken(signIn.member.email))) ?? [];
  const renewed = await signInOf(engine.store.db, sessions, headersWith(cookies));
  if (!renewed || !(await retireSession(engine.store, signIn)))
    return refuse("conflict", "Your sign-in has just been reset. Sign in again.");
  if (signIn.hasFactor) await markCodeGiven(engine.store, renewed);
  return cookies;
}
