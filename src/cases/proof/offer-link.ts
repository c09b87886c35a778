import { addDays } from "../../base/time.ts";
import { conclude } from "../../decide/conclusion.ts";
import type { Asker } from "../../decide/facts/facts.ts";
import { type CaseState, GATES, outputOf } from "../../decide/state.ts";
import { cameByForm } from "../../decide/withdrawal.ts";
import type { Change } from "../../ledger/audit.ts";
import { emailField } from "../../shop/fields.ts";
import { emailKey } from "../../shop/references.ts";
import { ACTING_INTENTS } from "../../shop/vocabulary.ts";
import { findCustomer, findOrders } from "../../store/find-records.ts";
import { LOCKS } from "../../store/lock-names.ts";
import type { Db } from "../../store/store.ts";
import { lock } from "../../store/transaction.ts";
import { saveDecision } from "../graph/save-decision.ts";
import type { CommandName } from "../lifecycle.ts";
import { intentOf, type ProofLink } from "../record.ts";
import { auditCase, type CaseTransaction } from "../storage/case-rows.ts";
import { asProven, decideAs } from "./decide-as-proven.ts";
import { redirects, shownRequest } from "./shown-request.ts";

const VALID_DAYS = 3;
/** Until then, the owner can still say that it was not them. */
const KEPT_DAYS = 30;
const MOST_TO_AN_ADDRESS = { aDay: 3, whileKept: 10 };
/** Order numbers can be counted through, so letters that somebody else set off have a limit for the whole shop. */
const MOST_FOR_OTHER_WRITERS_A_DAY = 50;

const writerOf = ({ turns }: CaseState): string | undefined =>
  turns.findLast(({ request }) => request.email)?.request.email;

/** The address that the shop holds for whoever the request is about. */
export function addressOnFile({ lookup }: CaseState): string | undefined {
  const { customer, order, missing } = lookup?.facts ?? {};
  return missing ? undefined : emailField.safeParse(customer?.email ?? order?.email).data;
}

/**
 * The owner of an order that was named from an address that the shop does not know, as by a customer who writes from
 * work. A known customer who names another's order has more likely mistyped their own.
 */
async function ownerOfNamedOrder(db: Db, state: CaseState): Promise<Asker | undefined> {
  const { facts } = outputOf(state, "lookup");
  const { orderId } = outputOf(state, "understand").understanding;
  if (facts.missing !== "not_theirs" || !orderId || facts.customer || facts.history.orders > 0) return undefined;
  const [order, rival] = await findOrders(db, orderId);
  if (!order || rival) return undefined;
  const customer = await findCustomer(db, order.customerId ? { customerId: order.customerId } : { email: order.email });
  return customer ? { customerId: customer.id } : order.email ? { email: order.email } : undefined;
}

function isUnproven(state: CaseState): boolean {
  const { identity, maybeMachine } = outputOf(state, "understand").understanding;
  if (state.channel !== "claimed" || identity !== "claimed" || maybeMachine || cameByForm(state)) return false;
  const withStaff = state.corrections.length > 0 || state.reopenedBy || state.proof?.status === "disowned";
  return !withStaff && state.lookup !== undefined && ACTING_INTENTS.includes(intentOf(state));
}

function getsFurther(claimed: CaseState, proven: CaseState): boolean {
  const { outcome } = conclude(proven);
  if (claimed.lookup?.facts.missing) return outcome === "approve";
  const rank = (state: CaseState): number => GATES.indexOf(outputOf(state, "authority").gate);
  return outcome !== "escalate" && (conclude(claimed).outcome === "escalate" || rank(proven) < rank(claimed));
}

function mayBeGift(state: CaseState): boolean {
  const tags = state.lookup?.facts.order?.tags ?? [];
  return outputOf(state, "understand").understanding.gift || tags.some((tag) => /\bgift\b/i.test(tag));
}

async function hasRoom({ tx, at }: Change, address: string, toWriter: boolean): Promise<boolean> {
  await lock(tx, [LOCKS.proofLinks]);
  const [dayAgo, links] = [addDays(at, -1), tx.selectFrom("proof_links").select("created_at")];
  const own = await links
    .where("email_key", "=", emailKey(address))
    .where("created_at", ">", addDays(at, -KEPT_DAYS))
    .execute();
  const today = own.filter(({ created_at }) => created_at > dayAgo);
  if (own.length >= MOST_TO_AN_ADDRESS.whileKept || today.length >= MOST_TO_AN_ADDRESS.aDay) return false;
  if (toWriter) return true;
  const others = await links.where("created_at", ">", dayAgo).where("to_writer", "=", 0).execute();
  return others.length < MOST_FOR_OTHER_WRITERS_A_DAY;
}

/** The link to mail, if deciding the request as proven shows that its identity is what holds it up. */
async function linkFor(caseTx: CaseTransaction, state: CaseState): Promise<ProofLink | undefined> {
  const { engine, change, record, policy } = caseTx;
  if (!engine.proofMailer || !engine.publicUrl || engine.shadow || !isUnproven(state)) return undefined;
  const { missing, asker } = outputOf(state, "lookup").facts;
  if (!missing && outputOf(state, "authority").gate === "none") return undefined;
  const owner = missing ? await ownerOfNamedOrder(change.tx, state) : asker;
  if (!owner) return undefined;
  const proven = (await decideAs(caseTx, asProven(state, owner))).state;
  const email = addressOnFile(proven);
  if (!email || !getsFurther(state, proven)) return undefined;
  const writer = writerOf(state);
  const toWriter = writer !== undefined && emailKey(writer) === emailKey(email);
  if ((mayBeGift(proven) && !toWriter) || !(await hasRoom(change, email, toWriter))) return undefined;
  return {
    id: engine.newId("PRF", 16),
    status: "queued",
    at: change.at,
    expiresAt: addDays(change.at, VALID_DAYS),
    run: record.runs.length + 1,
    owner,
    email,
    writer: toWriter ? undefined : writer,
    toWriter,
    shown: shownRequest(proven, policy),
    redirects: redirects(proven),
  };
}

async function queueLink({ change, record }: CaseTransaction, link: ProofLink): Promise<void> {
  const { tx, at } = change;
  const oldest = addDays(at, -KEPT_DAYS);
  const old = tx.selectFrom("proof_links").select("id").where("created_at", "<", oldest);
  await tx.deleteFrom("proof_tokens").where("link_id", "in", old).execute();
  await tx.deleteFrom("proof_links").where("created_at", "<", oldest).execute();
  const { id, email, toWriter } = link;
  await tx
    .insertInto("proof_links")
    .values({ id, case_id: record.id, email_key: emailKey(email), to_writer: toWriter ? 1 : 0, created_at: at })
    .execute();
  await auditCase(change, record, "proof.requested", { facts: { linkId: id } });
}

/** The link's letter says that a person has the case. Any other writer gets just what they would have got with no link. */
export function replacesAcknowledgement({ toWriter }: ProofLink, { turns }: CaseState): boolean {
  return toWriter && turns[0].request.source?.system === "email";
}

/** Stores the decision that a message led to and, where a link can prove who is asking, has one mailed. */
export async function saveDecisionOfferingLink(
  caseTx: CaseTransaction,
  decided: Parameters<typeof saveDecision>[1],
  command?: CommandName,
): Promise<void> {
  const { record } = caseTx;
  const link = await linkFor(caseTx, decided.state);
  if (link) record.proofLink = link;
  if (link && replacesAcknowledgement(link, decided.state)) record.acknowledgement = "sent";
  await saveDecision(caseTx, decided, { command });
  if (link) await queueLink(caseTx, link);
}
