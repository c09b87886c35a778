import { useLocation } from "wouter";

/** The id in `/orders/ID`. The router half decodes a path, so it is read from the address itself. */
export function usePathId(): string | undefined {
  useLocation();
  const id = window.location.pathname.split("/")[2];
  try {
    return id ? decodeURIComponent(id) : undefined;
  } catch {
    return id;
  }
}
