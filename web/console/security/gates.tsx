// The two screens that stand between signing in and the console.

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "../api/client.ts";
import { queryClient, SESSION } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { EntryCard } from "../ui/entry-card.tsx";
import { Problem } from "../ui/notice.tsx";
import { useTitle } from "../ui/page.tsx";
import { CodeField } from "./code-field.tsx";
import { Enrol } from "./enrol.tsx";

function Gate({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const leave = useMutation({ mutationFn: () => api.delete(SESSION), onSuccess: () => queryClient.resetQueries() });
  useTitle(title);
  return (
    <EntryCard heading={title}>
      {children}
      <Problem error={leave.error} />
      <Button kind="quiet" busy={leave.isPending} onClick={() => leave.mutate()}>
        Sign out
      </Button>
    </EntryCard>
  );
}

export function Challenge(): ReactNode {
  const [code, setCode] = useState("");
  const change = useMutation({
    mutationFn: () => api.post(`${SESSION}/code`, { code }),
    onSuccess: () => queryClient.resetQueries(),
  });
  return (
    <Gate title="Enter your code">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          change.mutate();
        }}
      >
        <Problem error={change.error} />
        <CodeField autoFocus value={code} onChange={setCode} />
        <Button type="submit" kind="primary" busy={change.isPending}>
          Continue
        </Button>
      </form>
      <p className="muted small">Lost both? An admin can reset your second factor.</p>
    </Gate>
  );
}

export function ForcedEnrolment(): ReactNode {
  return (
    <Gate title="Add a second factor">
      <p>Your team requires a code from an authenticator app at every sign-in. It takes a minute to set up.</p>
      <Enrol kind="primary">Set up a second factor</Enrol>
    </Gate>
  );
}
