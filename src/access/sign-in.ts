// Better Auth's two-factor plugin challenges passwords only, and links would pass it by. So the challenge is on the
// session: however one was opened, it counts for nothing until it is marked as having given the member's code.

import type { Instant } from "../base/time.ts";
import { LOCKS } from "../store/lock-names.ts";
import type { Db, Store } from "../store/store.ts";
import { factorOf } from "./factor/stored-factor.ts";
import type { Sessions } from "./sessions.ts";
import { getStaff, type StaffMember } from "./staff.ts";

const FRESH_MS = 600_000;
/** Long enough for the requests that are on their way with the old cookie. */
const HANDOVER_MS = 10_000;

/** A browser's session, and how far it has proved whose it is. */
export interface SignIn {
  sessionId: string;
  member: StaffMember;
  hasFactor: boolean;
  /** It has given a password or a link, and not yet the code. */
  owesCode: boolean;
  provedAt: Instant;
}

export const isFresh = ({ provedAt }: SignIn): boolean => Date.now() - Date.parse(provedAt) < FRESH_MS;

export async function signInOf(db: Db, sessions: Sessions, headers: Headers): Promise<SignIn | undefined> {
  const session = await sessions.sessionOf(headers);
  const member = session && (await getStaff(db, session.email));
  if (!member || "refused" in member) return undefined;
  const hasFactor = (await factorOf(db, member.id)) !== undefined;
  const row = await db
    .selectFrom("staff_sessions")
    .select(["createdAt", "factorAt"])
    .where("id", "=", session.id)
    .executeTakeFirst();
  if (!row) return undefined;
  const owesCode = hasFactor && !row.factorAt;
  const signIn = { sessionId: session.id, member, hasFactor, owesCode, provedAt: row.factorAt ?? row.createdAt };
  return owesCode && !isFresh(signIn) ? undefined : signIn;
}

export async function markCodeGiven(
  store: Store,
  { sessionId, member }: SignIn,
  factorAt: Instant = new Date().toISOString(),
): Promise<void> {
  await store.write(
    (tx) => tx.updateTable("staff_sessions").set({ factorAt }).where("id", "=", sessionId).execute(),
    [LOCKS.staffMember(member.id)],
  );
}

/** Ends a session that a new one replaces. It gives false if a reset has ended it already. */
export async function retireSession(store: Store, { sessionId, member }: SignIn): Promise<boolean> {
  const expiresAt = new Date(Date.now() + HANDOVER_MS).toISOString();
  const retired = await store.write(
    (tx) => tx.updateTable("staff_sessions").set({ expiresAt }).where("id", "=", sessionId).returning("id").execute(),
    [LOCKS.staffMember(member.id)],
  );
  return retired.length > 0;
}

/** The request that a browser sends once it has been given these cookies. */
export function headersWith(cookies: string[]): Headers {
  return new Headers({ Cookie: cookies.map((cookie) => cookie.split(";")[0]).join("; ") });
}
