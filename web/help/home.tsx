import { ArrowLeftRight, MessageCircle, PackageOpen, Truck, Wallet } from "lucide-react";
import type { ReactNode } from "react";
import { useAccount, useChat, useConversations, useSend } from "./api/queries.ts";
import { useSession } from "./api/session.ts";
import { STANDINGS } from "./chat/standing.tsx";
import type { Kind } from "./returns/form.ts";
import { moment } from "./ui/format.ts";
import { Problem, Row, Spinner } from "./ui/parts.tsx";

const QUESTIONS = [
  { Icon: Truck, title: "Track an order", hint: "Find out where your parcel is", message: "Where is my order?" },
  { Icon: Wallet, title: "Check on a refund", hint: "See what has been paid back", message: "Where is my refund?" },
];

interface HomeProps {
  /** The conversation that a question joins. */
  thread: string | undefined;
  start(kind: Kind): void;
  /** Without a thread, the current one. */
  showChat(thread?: string): void;
}

function Conversations({ open, showChat }: { open: boolean } & Pick<HomeProps, "showChat">): ReactNode {
  const { data, error, refetch } = useConversations();
  if (error && !data) return open && <Problem retry={refetch}>We could not load your conversations.</Problem>;
  const shown = data?.conversations.filter(({ status }) => (status !== "resolved") === open) ?? [];
  return (
    shown.length > 0 && (
      <section>
        <h3 className="label">{open ? "Your open requests" : "Earlier conversations"}</h3>
        <div className="list">
          {shown.map(({ thread, subject, status, lastAt }) => {
            const { Icon, title } = STANDINGS[status];
            return (
              <Row key={thread} icon={<Icon />} title={subject} onClick={() => showChat(thread)}>
                {title} · {moment(lastAt)}
              </Row>
            );
          })}
        </div>
      </section>
    )
  );
}

/** Somebody who has not signed in has only the conversation that this tab remembers. */
function CurrentConversation({ showChat }: Pick<HomeProps, "showChat">): ReactNode {
  const { data: chat } = useChat();
  return (
    chat && (
      <div className="list">
        <Row icon={<MessageCircle />} title="Back to your conversation" onClick={() => showChat()}>
          {STANDINGS[chat.status].title}
        </Row>
      </div>
    )
  );
}

export function Home({ thread, start, showChat }: HomeProps): ReactNode {
  const { token } = useSession();
  const firstName = useAccount().data?.name?.trim().split(/\s+/)[0];
  const send = useSend();
  const ask = (message?: string): void => send.mutate({ thread, message }, { onSuccess: () => showChat() });
  return (
    <div className="scroll home">
      <div className="welcome">
        <h2>
          {firstName ? `Hello, ${firstName}.` : "Hello."}
          <br />
          How can we help?
        </h2>
        <p>This assistant is automated. You can ask for a person at any time.</p>
      </div>
      <div className="stack">
        {token ? <Conversations open showChat={showChat} /> : <CurrentConversation showChat={showChat} />}
        <div className="list">
          <Row icon={<PackageOpen />} title="Return an item" onClick={() => start("return")}>
            See your refund up front
          </Row>
          <Row icon={<ArrowLeftRight />} title="Exchange an item" onClick={() => start("exchange")}>
            Swap it for another size or style
          </Row>
          {QUESTIONS.map(({ Icon, title, hint, message }) => (
            <Row
              key={title}
              icon={send.isPending && send.variables.message === message ? <Spinner /> : <Icon />}
              title={title}
              disabled={send.isPending}
              onClick={() => ask(message)}
            >
              {hint}
            </Row>
          ))}
        </div>
        {send.error && <Problem retry={() => ask(send.variables.message)}>{send.error.message}</Problem>}
        {token && <Conversations open={false} showChat={showChat} />}
      </div>
    </div>
  );
}
