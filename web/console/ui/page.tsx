import { type ReactNode, useEffect } from "react";

interface Headed {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Redress`;
  }, [title]);
}

/** A whole screen. `above` is for the link back to its list. */
export function Page({ title, description, actions, above, children }: Headed & { above?: ReactNode }): ReactNode {
  useTitle(title);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div className="page" tabIndex={0}>
      <header className="page-head">
        <div className="grow">
          {above}
          <h1>{title}</h1>
          {description && <div className="muted">{description}</div>}
        </div>
        {actions && <div className="row wrap">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, description, actions, children }: Headed): ReactNode {
  return (
    <section className="section">
      <div className="section-head">
        <div className="grow">
          <h2>{title}</h2>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Names and values. One with no value is left out. `figures` sets them large, side by side. */
export function Facts({ facts, figures }: { facts: Record<string, ReactNode>; figures?: boolean }): ReactNode {
  return (
    <dl className={figures ? "figures" : "facts"}>
      {Object.entries(facts).map(
        ([name, value]) =>
          (value || value === 0) && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
