import type { ReactNode } from "react";
import { useChange } from "../api/queries.ts";
import { Dialog } from "../ui/dialog.tsx";

export interface Question {
  title: string;
  description: string;
  label: string;
  danger?: boolean;
  run: () => Promise<unknown>;
}

export function Confirm({
  title,
  description,
  label,
  danger,
  run,
  onClose,
  children,
}: Question & { onClose: () => void; children?: ReactNode }): ReactNode {
  const change = useChange(run, onClose);
  return (
    <Dialog
      title={title}
      description={description}
      submit={{ label, danger, run: change.mutate }}
      change={change}
      onClose={onClose}
    >
      {children}
    </Dialog>
  );
}
