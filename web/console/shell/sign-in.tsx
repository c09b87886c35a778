import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { api } from "../api/client.ts";
import { queryClient, SESSION } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { EntryCard } from "../ui/entry-card.tsx";
import { TextField } from "../ui/field.tsx";
import { Problem } from "../ui/notice.tsx";
import { useTitle } from "../ui/page.tsx";

type Proof = { token: string } | { email: string; password: string };

async function enter(proof: Proof): Promise<void> {
  await api.post("token" in proof ? `${SESSION}/link` : SESSION, proof);
  await queryClient.resetQueries();
  if (window.location.pathname === "/sign-in") navigate("/cases", { replace: true });
}

export function SignIn({ signedInAs }: { signedInAs: string | undefined }): ReactNode {
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const { mutate: signIn, isPending, error } = useMutation({ mutationFn: enter });
  useTitle("Sign in");
  useEffect(() => {
    function takeLink(): void {
      const token = window.location.pathname === "/sign-in" && window.location.hash.slice(1);
      if (!token) return;
      navigate("/sign-in", { replace: true });
      signIn({ token });
    }
    takeLink();
    window.addEventListener("hashchange", takeLink);
    return () => window.removeEventListener("hashchange", takeLink);
  }, [signIn]);
  return (
    <EntryCard heading="Sign in to Redress" onSubmit={() => signIn({ email, password })}>
      <Problem error={error} />
      {signedInAs && !isPending && (
        <Link className="button plain" href="/cases">
          Continue as {signedInAs}
        </Link>
      )}
      <TextField label="Email" type="email" autoComplete="username" required value={email} onChange={setEmail} />
      <TextField
        label="Password"
        type="password"
        autoComplete="current-password"
        required
        value={password}
        onChange={setPassword}
      />
      <Button type="submit" kind="primary" busy={isPending}>
        Sign in
      </Button>
      <p className="muted small">No password yet, or forgotten it? An admin can give you a sign-in link.</p>
    </EntryCard>
  );
}
