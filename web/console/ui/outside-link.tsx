import { ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";

/** A link that came with the shop's data. Anything but a web address stays text. */
export function OutsideLink({ href, children }: { href: string | null | undefined; children: ReactNode }): ReactNode {
  if (!href || !/^https?:\/\//i.test(href)) return children;
  return (
    <a className="outside" href={href} target="_blank" rel="noreferrer">
      {children}
      <ArrowUpRight />
    </a>
  );
}
