import { isRefusal } from "../../base/refusal.ts";
import type { Change } from "../../ledger/audit.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { lock } from "../../store/transaction.ts";
import { auditCase, loadCase, saveCase } from "../storage/case-rows.ts";
import { linkWithToken } from "./token.ts";

const MOST_TOKENS = 20;

/** A link that comes back in a reply or a bounce can be read in the mailbox or the helpdesk, so it proves nothing now. */
export async function revokeQuotedLinks(change: Change, tokens: readonly string[]): Promise<void> {
  for (const token of [...new Set(tokens)].slice(0, MOST_TOKENS)) {
    const link = await linkWithToken(change.tx, token);
    if (!link) continue;
    const found = await loadCase(change.tx, link.case_id);
    const isStale = !isRefusal(found) && (await lock(change.tx, [LOCKS.conversation(found.conversationId)]));
    const record = isStale ? await loadCase(change.tx, link.case_id) : found;
    await change.tx.deleteFrom("proof_tokens").where("link_id", "=", link.id).execute();
    if (isRefusal(record) || record.proofLink?.id !== link.id) continue;
    if (record.proofLink.status !== "queued" && record.proofLink.status !== "sent") continue;
    record.proofLink.status = "revoked";
    await saveCase(change, record);
    await auditCase(change, record, "proof.revoked", { facts: { linkId: link.id } });
  }
}
