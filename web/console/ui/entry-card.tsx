import type { ReactNode } from "react";

interface EntryCardProps {
  heading: string;
  /** With it, the card is a form. */
  onSubmit?(): void;
  children: ReactNode;
}

/** The whole page for somebody who is not yet in the console. */
export function EntryCard({ heading, onSubmit, children }: EntryCardProps): ReactNode {
  const Card = onSubmit ? "form" : "div";
  return (
    <main className="sign-in">
      <Card
        className="card stack"
        onSubmit={
          onSubmit &&
          ((event) => {
            event.preventDefault();
            onSubmit();
          })
        }
      >
        <img src="/icon.svg" alt="" width={36} height={36} />
        <h1>{heading}</h1>
        {children}
      </Card>
    </main>
  );
}
