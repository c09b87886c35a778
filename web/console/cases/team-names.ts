import type { StaffMember } from "../../../src/access/staff.ts";
import { useGet } from "../api/queries.ts";

export function useTeam(): StaffMember[] {
  return useGet<{ items: StaffMember[] }>("/v1/staff").data?.items ?? [];
}

/** Records name a member by their email address, and a screen by their name. */
export function useNames(): (recorded: string) => string {
  const team = useTeam();
  return (recorded) =>
    team.find(({ email }) => email === recorded)?.name ??
    recorded.replace(/^redress$/, "Redress").replace(/^key:/, "API key ");
}
