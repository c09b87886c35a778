import { CircleHelp, CircleSlash, Info, type LucideIcon, Package, Truck, UserRound } from "lucide-react";
import { createElement, type ReactNode } from "react";
import type { Quote } from "../../../src/storefront/quote.ts";
import { Letter } from "../chat/letter.tsx";
import { money } from "../ui/format.ts";

const WITHOUT_AN_OFFER: Partial<Record<Quote["outcome"], [LucideIcon, string]>> = {
  reject: [CircleSlash, "Our policy does not cover this"],
  ask: [CircleHelp, "We need one more thing"],
  reply: [Info, "Before you go on"],
};

const WHEN = {
  on_approval: "We settle this without waiting for it.",
  on_scan: "We settle this when the carrier scans it.",
  on_receipt: "We settle this once we have checked it.",
};

function headline({ refund, charge }: Quote): [above: string, figure: string, below: string] {
  if (charge) return ["You pay the difference", money(charge), `from ${charge.from}`];
  if (!refund) return ["Your total", "Nothing to pay", "and nothing to refund"];
  return ["You get back", money(refund), refund.method === "store_credit" ? "in store credit" : `to ${refund.to}`];
}

function Fact({ Icon, children }: { Icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <li>
      <Icon />
      <span>{children}</span>
    </li>
  );
}

export function QuoteCard({ quote }: { quote: Quote }): ReactNode {
  const { outcome, explanation, working, sends, outOfStock, sendBack, declined } = quote;
  if (working.length + sends.length === 0) {
    const [Icon, title] = WITHOUT_AN_OFFER[outcome] ?? [UserRound, "A person will look at this"];
    return (
      <div className="empty">
        <Icon />
        <strong>{title}</strong>
        <Letter text={explanation ?? "Send your request, and our team will tell you what it comes to."} />
      </div>
    );
  }
  const [above, figure, below] = headline(quote);
  return (
    <>
      <div className="quote">
        <p className="total">
          {above} <strong>{figure}</strong> {below}
        </p>
        <div className="working">
          <h3 className="label">How we worked it out</h3>
          {createElement("ul", null, ...working.map((line) => createElement("li", null, line)))}
        </div>
      </div>
      <ul className="facts">
        {declined.map(({ name, explanation: why }) => (
          <Fact key={name} Icon={CircleSlash}>
            <b>Not included: {name}.</b> {why}
          </Fact>
        ))}
        {outOfStock.length > 0 && (
          <Fact Icon={CircleSlash}>
            <b>Out of stock:</b> {outOfStock.join(", ")}.
          </Fact>
        )}
        {sends.length > 0 && (
          <Fact Icon={Truck}>
            We send you <b>{sends.join(", ")}</b>.
          </Fact>
        )}
        <Fact Icon={Package}>
          {sendBack
            ? `You send your parcel back${sendBack.withinDays ? ` to reach us within ${sendBack.withinDays} days` : ""}. ${WHEN[sendBack.settle]}`
            : "There is no need to send anything back."}
        </Fact>
        <Fact Icon={UserRound}>
          {outcome === "escalate"
            ? "A person will decide on this request, so the amount is an estimate."
            : "Our team may check a request before it is approved."}
        </Fact>
      </ul>
    </>
  );
}
