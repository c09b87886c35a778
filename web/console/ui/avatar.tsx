import type { ReactNode } from "react";

export function Avatar({ name }: { name: string }): ReactNode {
  const parts = name.replace(/@.*/, "").match(/\p{L}+/gu) ?? ["?"];
  return (
    <span className="avatar" aria-hidden>
      {parts
        .slice(0, 2)
        .map((part) => [...part][0])
        .join("")
        .toUpperCase()}
    </span>
  );
}
