import { CircleAlert, CircleCheck } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";

const SHOWN_MS = 6000;

let shown: { content: ReactNode; bad: boolean } | undefined;
let timer: number | undefined;
let onChange: (() => void) | undefined;

function show(next: typeof shown): void {
  shown = next;
  onChange?.();
}

/** Says what just happened, in place of whatever was said before. */
export function toast(content: ReactNode, { bad = false } = {}): void {
  show({ content, bad });
  window.clearTimeout(timer);
  timer = window.setTimeout(() => show(undefined), SHOWN_MS);
}

function subscribe(listener: () => void): () => void {
  onChange = listener;
  return () => {
    onChange = undefined;
  };
}

export function Toasts(): ReactNode {
  const current = useSyncExternalStore(subscribe, () => shown);
  return (
    <div className="toasts" role="status">
      {current && (
        <div className="toast">
          {current.bad ? <CircleAlert /> : <CircleCheck />}
          <span>{current.content}</span>
        </div>
      )}
    </div>
  );
}
