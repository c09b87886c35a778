import { readMeta, writeMeta } from "../store/meta.ts";
import type { Db } from "../store/store.ts";
import { audit, type Change } from "./audit.ts";

const KEY = "payouts_paused";

export async function arePayoutsPaused(db: Db): Promise<boolean> {
  return (await readMeta(db, KEY)) === "yes";
}

/** While paused, a payout that would have needed no signature goes to a reviewer. */
export async function setPayoutsPaused(change: Change, paused: boolean): Promise<void> {
  if ((await arePayoutsPaused(change.tx)) === paused) return;
  await writeMeta(change.tx, KEY, paused ? "yes" : "no");
  await audit(change, { type: paused ? "payouts.paused" : "payouts.resumed" });
}
