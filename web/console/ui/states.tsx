import { CloudOff, type LucideIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "../api/client.ts";
import type { Pages } from "../api/queries.ts";
import { Button } from "./button.tsx";

export interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon = SearchX, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <p className="strong">{title}</p>
      {children && <p className="muted">{children}</p>}
      {action}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
      <i />
    </div>
  );
}

export function Failed({ error, retry }: { error: Error; retry: () => void }): ReactNode {
  if (error instanceof ApiError && error.status === 404) return <Empty title="Not found">{error.message}</Empty>;
  return (
    <Empty icon={CloudOff} title="This could not be loaded" action={<Button onClick={retry}>Try again</Button>}>
      {error.message}
    </Empty>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** A query's loading and failed states, and then its data. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: LoadedProps<Data>): ReactNode {
  if (data !== undefined) return children(data);
  return error ? <Failed error={error} retry={() => refetch()} /> : <Loading />;
}

export function More({ pages }: { pages: Pages<unknown> }): ReactNode {
  return (
    pages.hasNextPage && (
      <div className="more">
        <Button busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          Show more
        </Button>
      </div>
    )
  );
}
