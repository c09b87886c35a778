import { Component, type ReactNode } from "react";
import { Failed } from "../ui/states.tsx";

/** A screen that throws takes only itself down, and the navigation still works. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Failed error={error} retry={() => window.location.reload()} /> : this.props.children;
  }
}
