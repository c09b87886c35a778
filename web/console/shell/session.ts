import { createContext, use } from "react";
import type { Session } from "../../../src/http/routes/session.ts";

export const SessionContext = createContext<Session | undefined>(undefined);

/** Who is signed in, and the state of the shop. Its `now` is the server's, read again every minute. */
export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession is for screens behind the sign-in");
  return session;
}
