import { writeLetter } from "../decide/letter.ts";
import { actionsOf, cancelAction, isOpen } from "../ledger/actions.ts";
import { auditCase, type Held } from "./case-rows.ts";
import { dropCheckpoint } from "./checkpoints.ts";
import { progress } from "./progress.ts";

/** Cancels what is held for goods that have not come, which frees its money, units and stock. */
export async function releaseReturn({ change, record }: Held): Promise<void> {
  for (const action of await actionsOf(change.tx, record.id))
    if (action.held && isOpen(action)) await cancelAction(change, action);
  if (record.return) record.return = { ...record.return, expected: [], held: undefined, expiresAt: undefined };
}

/** The customer has taken the request back. */
export async function withdraw(held: Held): Promise<void> {
  const { change, record, policy } = held;
  await dropCheckpoint(change.tx, record);
  await releaseReturn(held);
  record.resolution = "withdrawn";
  record.version += 1;
  record.unsent.push(writeLetter("withdrawn", {}, record.state, policy));
  await auditCase(change, record, "case.withdrawn");
  await progress(held);
}
