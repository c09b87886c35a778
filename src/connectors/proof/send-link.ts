import { messageOf } from "../../base/errors.ts";
import { issueProofToken, withoutProofTokens } from "../../cases/proof/token.ts";
import { openLink } from "../../cases/queries/proof-view.ts";
import type { CaseRecord, ProofLink } from "../../cases/record.ts";
import { auditCase, changeCase, saveCase } from "../../cases/storage/case-rows.ts";
import { frameLetter } from "../../decide/letters/letter.ts";
import { voiceOf } from "../../decide/letters/voice.ts";
import { type Engine, now, SYSTEM } from "../../engine/engine.ts";
import type { Policy } from "../../policy/policy.ts";
import { policyAt } from "../../shop-data/policies.ts";
import { LOCKS } from "../../store/lock-names.ts";
import type { Notice, Outcome } from "../deliveries/channel.ts";
import { compose } from "../email/compose.ts";
import { MailError, type Transport } from "../email/transport.ts";

const KIND = "proof_link";

function letterOf({ state, status }: CaseRecord, link: ProofLink, url: string, policy: Policy): string {
  const { say, date } = voiceOf(state);
  const paragraphs = [
    say("proof.letter.intro"),
    link.shown.join("\n"),
    link.writer && say("proof.writer", { writer: link.writer }),
    link.redirects && say("proof.redirects"),
    say("proof.letter.link", { date: date(link.expiresAt, policy.settings.timeZone) }),
    url,
    say("proof.letter.notYou"),
    say(status === "awaiting_review" ? "proof.letter.withTeam" : "proof.letter.nothingDone"),
  ];
  return frameLetter(KIND, paragraphs.filter(Boolean).join("\n\n"), state, policy).text;
}

function noteSent(engine: Engine, caseId: string, linkId: string): Promise<unknown> {
  return changeCase(engine, caseId, SYSTEM, async ({ change, record }) => {
    if (record.proofLink?.id !== linkId || record.proofLink.status !== "queued") return;
    record.proofLink.status = "sent";
    await saveCase(change, record);
    await auditCase(change, record, "proof.sent", { facts: { linkId } });
  });
}

/**
 * The letter is written here and stored nowhere, so no other channel can carry it. Each try has a token of its own, and
 * all of them work, since a try that timed out may still have been delivered.
 */
export async function sendLink(transport: Transport, notice: Notice, engine: Engine): Promise<Outcome> {
  const { record, entry } = notice;
  const link = openLink(record, String(entry.facts.linkId), now(engine));
  if (!link) return { status: "skipped", reason: "The case has moved on, and needs no link." };
  if (!engine.publicUrl) return { status: "later", reason: "REDRESS_PUBLIC_URL is not set." };
  const policy = await policyAt(engine, engine.store.db, record.policyVersion);
  const token = await engine.store.write((tx) => issueProofToken(tx, link.id), [LOCKS.proofLinks]);
  const message = { id: 0, kind: KIND, text: letterOf(record, link, `${engine.publicUrl}/confirm/${token}`, policy) };
  const mail = compose(
    { ...notice, message },
    { address: link.email, isWriter: link.toWriter },
    transport.from.address,
  );
  try {
    await transport.send({
      ...mail,
      ...(!link.toWriter && { subject: voiceOf(record.state).say("proof.open") }),
      headers: { ...mail.headers, "X-Redress-Proof": link.id },
    });
  } catch (error) {
    // A spam filter's refusal can quote the link.
    const reason = withoutProofTokens(messageOf(error));
    return { status: error instanceof MailError && error.final ? "failed" : "later", reason };
  }
  await noteSent(engine, record.id, link.id);
  return { status: "sent" };
}
