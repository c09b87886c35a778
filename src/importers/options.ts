import type { ShopDefaults } from "../shop/records.ts";
import type { DateOrder } from "./spelling/dates.ts";

export interface ImportOptions extends ShopDefaults {
  /** For a CSV file: our field's name, and the header that holds it. An empty header leaves the field unread. */
  columns?: Record<string, string>;
  dateOrder?: DateOrder;
  onWarning?: (warning: string) => void;
  onProgress?: (bytesRead: number, bytesTotal: number) => void;
}
