import { Inbox, type LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import { Cases } from "../cases/cases.tsx";

export interface Screen {
  /** It also gets every path below this one. */
  path: string;
  title: string;
  icon: LucideIcon;
  /** Pressed after `g`. The queue's views have r, s, n, w, b, x and d. */
  key: string;
  group: "Queue" | "Shop" | "Oversight" | "Settings";
  component: ComponentType;
}

/** The navigation, the routes and the sheet of shortcuts are all made from this. */
export const SCREENS: Screen[] = [
  { path: "/cases", title: "Cases", icon: Inbox, key: "q", group: "Queue", component: Cases },
];
