import { LockKeyhole } from "lucide-react";
import type { ReactNode } from "react";
import { useSession } from "../api/session.ts";

export function SignInFirst({ askToSignIn }: { askToSignIn(): void }): ReactNode {
  const { expired } = useSession();
  return (
    <div className="empty" role="status">
      <LockKeyhole />
      <strong>{expired ? "Your sign-in has ended" : "Sign in to see your orders"}</strong>
      <p>
        {expired
          ? "Sign in again to carry on where you were."
          : "Only you can see them, so we first check that it is you."}
      </p>
      <button type="button" className="button primary" onClick={askToSignIn}>
        Sign in
      </button>
    </div>
  );
}
