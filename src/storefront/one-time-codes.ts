import { randomInt } from "node:crypto";
import { randomToken } from "../access/secrets.ts";
import { sha256 } from "../base/digest.ts";
import { addDays } from "../base/time.ts";
import { type Engine, makeChange, SYSTEM } from "../engine/engine.ts";
import { emailKey } from "../shop/references.ts";
import { askerKey, findCustomer, latestOrders } from "../store/find-records.ts";
import { LOCKS } from "../store/lock-names.ts";

export const CODE_MINUTES = 10;
const MOST_TRIES = 5;
const MOST_CODES_A_DAY = 10;

export interface Challenge {
  challenge: string;
  /** Absent when the shop does not know the address. The caller must answer alike either way. */
  code?: string;
}

/** Gives nothing once the address has had its codes for the day, which bounds both guessing and unwanted mail. */
export async function issueCode(engine: Engine, email: string): Promise<Challenge | undefined> {
  const { db } = engine.store;
  const [customer, orders] = [await findCustomer(db, { email }), await latestOrders(db, { email }, 1)];
  const challenge = randomToken();
  const code = customer || orders.length > 0 ? String(randomInt(1_000_000)).padStart(6, "0") : undefined;
  return makeChange(
    engine,
    SYSTEM,
    async ({ tx, at }) => {
      await tx.deleteFrom("chat_codes").where("created_at", "<", addDays(at, -1)).execute();
      const issued = await tx.selectFrom("chat_codes").select("id").where("email_key", "=", emailKey(email)).execute();
      if (issued.length >= MOST_CODES_A_DAY) return undefined;
      const owner = { asker: askerKey({ customerId: customer?.id, email }), email_key: emailKey(email) };
      await tx
        .insertInto("chat_codes")
        .values({
          id: sha256(challenge),
          ...owner,
          digest: sha256(challenge + (code ?? randomToken())),
          tries: 0,
          created_at: at,
        })
        .execute();
      return { challenge, code };
    },
    [LOCKS.oneTimeCodes],
  );
}

/** The address that a code proves. A code works once. */
export function redeemCode(engine: Engine, challenge: string, code: string): Promise<string | undefined> {
  return makeChange(
    engine,
    SYSTEM,
    async ({ tx, at }) => {
      const id = sha256(challenge);
      const row = await tx.selectFrom("chat_codes").selectAll().where("id", "=", id).executeTakeFirst();
      if (!row || row.tries >= MOST_TRIES || Date.parse(at) - Date.parse(row.created_at) > CODE_MINUTES * 60_000)
        return undefined;
      const right = row.digest === sha256(challenge + code);
      await tx
        .updateTable("chat_codes")
        .set({ tries: right ? MOST_TRIES : row.tries + 1 })
        .where("id", "=", id)
        .execute();
      return right ? row.email_key : undefined;
    },
    [LOCKS.oneTimeCodes],
  );
}
