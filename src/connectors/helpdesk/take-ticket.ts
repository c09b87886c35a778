import { InputError, StoreError } from "../../base/errors.ts";
import { DAY_MS, type Instant } from "../../base/time.ts";
import { isSameWriter } from "../../cases/conversation/same-writer.ts";
import { type RequestInput, readIncoming } from "../../cases/intake/incoming.ts";
import { storeIntake, touchesOfIntake } from "../../cases/intake/store-intake.ts";
import { CASE_KEPT_CHANGING, caseOfRequest, caseToJoin } from "../../cases/intake/submit.ts";
import type { CaseRecord } from "../../cases/record.ts";
import { MOST_JOINED_TICKETS, threadOf } from "../../cases/storage/tickets.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import { takeMessage } from "../inbox/take.ts";
import { noticeFailedReplies } from "./failed-replies.ts";
import type { Helpdesk, Ticket, TicketMessage } from "./helpdesk.ts";
import { agentAnswers, observeTicket } from "./observe.ts";
import { isFromRequester, NOT_THE_REQUESTER, requestOf } from "./request.ts";
import { casesOnThread, joinTickets } from "./threads.ts";

const MOST_REPLIES_AN_HOUR = 10;
const HOUR_MS = 3_600_000;
const OLDEST_ANSWERED_DAYS = 7;

interface Reading {
  engine: Engine;
  helpdesk: Helpdesk;
  /** When the helpdesk was connected. */
  since: Instant;
}

function whyForPerson({ clock }: Engine, ticket: Ticket, message: TicketMessage): string | undefined {
  if (!isFromRequester(ticket, message)) return NOT_THE_REQUESTER;
  const writtenMs = Date.parse(message.at);
  if (clock().getTime() - writtenMs > OLDEST_ANSWERED_DAYS * DAY_MS)
    return `The message was over ${OLDEST_ANSWERED_DAYS} days old when Redress first read it, and may have been dealt with.`;
  const replies = ticket.messages.filter(
    ({ key, isPublic, at }) => key && isPublic && writtenMs - Date.parse(at) < HOUR_MS,
  );
  return replies.length >= MOST_REPLIES_AN_HOUR
    ? `Redress has replied ${replies.length} times in an hour on this ticket, and may be talking to a machine.`
    : undefined;
}

/** Shows a message on a case without reading it. One that does not fit a request stays with the agent, who has it. */
async function fileOnCase(
  { engine, helpdesk: { name } }: Reading,
  record: CaseRecord,
  request: RequestInput & { id: string },
): Promise<void> {
  try {
    const incoming = readIncoming(engine, request, { name, channel: "claimed" }, "UTC");
    const plan = { joins: [{ record, letters: [] }], opens: [] };
    await makeChange(
      engine,
      name,
      async (change) => {
        if (await caseOfRequest(change.tx, request.id)) return;
        if (!(await storeIntake(engine, change, incoming, plan))) throw new StoreError(CASE_KEPT_CHANGING);
      },
      touchesOfIntake(incoming, plan),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** Shadow mode is there to compare with agents, so it still decides what was written before they answered. */
async function isWithAgent({ engine, helpdesk }: Reading, ticket: Ticket, message: TicketMessage): Promise<boolean> {
  const [first] = agentAnswers(ticket);
  if (engine.shadow && first && ticket.messages.indexOf(message) < ticket.messages.indexOf(first)) return false;
  return (await threadOf(engine.store.db, helpdesk.name, ticket.id)).agentAnsweredAt !== undefined;
}

async function takeOne(reading: Reading, ticket: Ticket, message: TicketMessage): Promise<void> {
  const { engine, helpdesk } = reading;
  const cases = await casesOnThread(engine.store.db, helpdesk.name, ticket.id);
  const own = cases.filter((record) => isSameWriter(record, { email: message.sender.email }));
  const earlier = caseToJoin(own);
  const withAgent = await isWithAgent(reading, ticket, message);
  const open = earlier?.status === "resolved" ? undefined : earlier;
  if (withAgent && !(open && isFromRequester(ticket, message))) return;
  const { request, vouched } = await requestOf(helpdesk, ticket, message, { opens: !earlier, now: engine.clock() });
  if (withAgent && open) return fileOnCase(reading, open, request);
  // A case keeps the id of the ticket that it began on, and a message on a follow-up finds it by that.
  const ticketId = earlier?.state.turns[0].request.source?.ticketId ?? ticket.id;
  const wasClaimed = ticketId !== ticket.id && earlier?.state.channel === "claimed";
  await takeMessage(engine, {
    connector: helpdesk.name,
    request: { ...request, source: { ...request.source, ticketId } },
    vouched: vouched && !wasClaimed,
    forPerson: request.automatic ? undefined : whyForPerson(engine, ticket, message),
  });
}

/** Takes in a ticket's new messages, in order. The ticket that it follows up comes first. */
export async function takeTicket(reading: Reading, ticketId: string, depth = 0): Promise<Ticket | undefined> {
  const { engine, helpdesk, since } = reading;
  const { db } = engine.store;
  const ticket = await observeTicket(engine, helpdesk, ticketId);
  if (!ticket || ticket.status === "spam") return undefined;
  const { followUpOf, mergedInto } = ticket;
  if (followUpOf && depth < MOST_JOINED_TICKETS) {
    const isJoined = (await threadOf(db, helpdesk.name, ticketId)).ticketIds.includes(followUpOf);
    const closed = isJoined ? undefined : await takeTicket(reading, followUpOf, depth + 1);
    if (closed?.requester.id === ticket.requester.id) await joinTickets(engine, helpdesk, followUpOf, ticketId);
  }
  if (mergedInto) await observeTicket(engine, helpdesk, mergedInto);
  for (const message of ticket.messages) {
    if (message.from !== "customer" || Date.parse(message.at) < Date.parse(since)) continue;
    if (!(await caseOfRequest(db, helpdesk.requestId(ticketId, message.id)))) await takeOne(reading, ticket, message);
  }
  await noticeFailedReplies(engine, helpdesk, ticket);
  return ticket;
}
