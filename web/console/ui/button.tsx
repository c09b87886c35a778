import { Download, LoaderCircle, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef } from "react";
import { useKeys } from "./keys.ts";

export interface ButtonProps extends Omit<ComponentProps<"button">, "ref"> {
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  /** The key that presses it. */
  shortcut?: string;
  busy?: boolean;
}

export function Kbd({ keys }: { keys: string }): ReactNode {
  return <kbd>{/^[A-Z]$/.test(keys) ? `⇧${keys}` : keys.length === 1 ? keys.toUpperCase() : keys}</kbd>;
}

export function Button({ kind = "plain", icon, label, shortcut, busy, children, ...rest }: ButtonProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useKeys(shortcut ? { [shortcut]: () => button.current?.click() } : {});
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      ref={button}
      type="button"
      aria-label={label}
      title={label}
      aria-keyshortcuts={shortcut?.replace(/^[A-Z]$/, "Shift+$&")}
      {...rest}
      className={`button ${kind} ${children ? "" : "icon-only"} ${rest.className ?? ""}`}
      // A disabled button drops the keyboard's focus, so a busy one only ignores presses.
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : rest.onClick}
    >
      {Icon && <Icon className={busy ? "spin" : undefined} />}
      {children}
      {shortcut && children && (
        <span aria-hidden className="key-hint">
          <Kbd keys={shortcut} />
        </span>
      )}
    </button>
  );
}

export function DownloadLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <a className="button plain" href={href} download>
      <Download />
      {children}
    </a>
  );
}
