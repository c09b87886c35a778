import { CircleCheck, Clock, LockKeyhole, type LucideIcon, MessageCircle, Package, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import type { Chat, ChatStatus } from "../../../src/storefront/conversation.ts";
import { useSession } from "../api/session.ts";
import { day } from "../ui/format.ts";
import { WebLink } from "../ui/parts.tsx";

export const STANDINGS: Record<ChatStatus, { Icon: LucideIcon; title: string; detail: string }> = {
  awaiting_review: { Icon: UserRound, title: "Waiting for our team", detail: "A person will answer here." },
  awaiting_customer: { Icon: MessageCircle, title: "Waiting for your reply", detail: "Answer below to carry on." },
  awaiting_return: { Icon: Package, title: "Waiting for your parcel", detail: "We will write here when it arrives." },
  executing: { Icon: Clock, title: "In progress", detail: "We will confirm here when it is done." },
  resolved: { Icon: CircleCheck, title: "Finished", detail: "Write again if you need anything else." },
};

const SIGN_IN = { Icon: LockKeyhole, title: "Waiting for sign-in", detail: "Then we carry on." };

/** What the request is waiting for. */
export function Standing({ chat, askToSignIn }: { chat: Chat; askToSignIn(): void }): ReactNode {
  const { token } = useSession();
  const { Icon, title, detail } = chat.signInNeeded ? SIGN_IN : STANDINGS[chat.status];
  const couldMissReply = !token && chat.status === "awaiting_review";
  const goods = chat.return;
  return (
    <div className="standing" role="status">
      <span className="badge">
        <Icon />
      </span>
      <div className="words">
        <strong>{title}</strong>
        {goods ? (
          <span>
            Return number <b>{goods.rma}</b>
            {goods.expiresAt && `, due by ${day(goods.expiresAt)}`}.{" "}
            {goods.labelUrl && <WebLink to={goods.labelUrl}>Get the label</WebLink>}
          </span>
        ) : (
          <span>{couldMissReply ? "Keep this page open, or sign in to find the answer later." : detail}</span>
        )}
      </div>
      {(chat.signInNeeded || couldMissReply) && (
        <button type="button" className="button primary small" onClick={askToSignIn}>
          Sign in
        </button>
      )}
    </div>
  );
}
