export const STAFF_ROLES = ["reviewer", "senior", "admin"] as const;
export const ROLES = ["intake", "warehouse", ...STAFF_ROLES] as const;

export type StaffRole = (typeof STAFF_ROLES)[number];
export type Role = (typeof ROLES)[number];

/** Whoever a key or a session stands for. `name` is what verdicts and the audit trail record. */
export interface Principal {
  name: string;
  role: Role;
  kind: "key" | "staff";
}

export function isStaffRole(role: string): role is StaffRole {
  return STAFF_ROLES.some((each) => each === role);
}
