import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

export function BackLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link className="back-link" href={href}>
      <ChevronLeft />
      {children}
    </Link>
  );
}
