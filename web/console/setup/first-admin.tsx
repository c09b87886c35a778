import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { api } from "../api/client.ts";
import { queryClient, SESSION } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { EntryCard } from "../ui/entry-card.tsx";
import { TextField } from "../ui/field.tsx";
import { Notice, Problem } from "../ui/notice.tsx";
import { useTitle } from "../ui/page.tsx";
import { SETUP } from "./steps.ts";

interface Account {
  name: string;
  email: string;
  password: string;
}

async function create({ password, ...who }: Account): Promise<void> {
  const { token } = await api.post<{ token: string }>(`${SETUP}/admin`, { ...who, token: location.hash.slice(1) });
  await api.post(`${SESSION}/link`, { token });
  // They are signed in by now. If this fails, a banner asks for the password again.
  await api.put(`${SESSION}/password`, { password }).catch(() => {});
  await queryClient.resetQueries();
  navigate("/setup", { replace: true });
}

/** Where the link that `redress serve` prints on a new store leads. */
export function FirstAdmin(): ReactNode {
  const [account, setAccount] = useState<Account>({ name: "", email: "", password: "" });
  const { mutate, isPending, error } = useMutation({ mutationFn: create });
  const bind = (key: keyof Account): { value: string; onChange: (value: string) => void } => ({
    value: account[key],
    onChange: (value) => setAccount({ ...account, [key]: value }),
  });
  useTitle("Welcome");
  return (
    <EntryCard heading="Welcome to Redress" onSubmit={() => mutate(account)}>
      <p className="muted">Create the first admin's account. Nothing is paid or sent until you go live.</p>
      {!location.hash && <Notice tone="warn">Open the whole link that the server printed when it started.</Notice>}
      <Problem error={error} />
      <TextField label="Your name" autoComplete="name" required maxLength={100} {...bind("name")} />
      <TextField label="Email" type="email" autoComplete="username" required maxLength={254} {...bind("email")} />
      <TextField
        label="Password"
        type="password"
        autoComplete="new-password"
        hint="At least 12 characters."
        required
        minLength={12}
        maxLength={128}
        {...bind("password")}
      />
      <Button type="submit" kind="primary" busy={isPending}>
        Create account
      </Button>
      <p className="muted small">
        Already have one? <Link href="/sign-in">Sign in</Link>
      </p>
    </EntryCard>
  );
}
