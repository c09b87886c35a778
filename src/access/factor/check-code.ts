import { type Refusal, refuse } from "../../base/refusal.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import { audit } from "../../ledger/audit.ts";
import { seedName } from "../../store/factor-seeds.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { countGuess, forgetGuesses } from "../guesses.ts";
import type { StaffMember } from "../staff.ts";
import { countRecoveryCodes, spendRecoveryCode } from "./recovery-codes.ts";
import { factorOf } from "./stored-factor.ts";
import { stepOfCode } from "./totp.ts";

async function checkAppCode(engine: Engine, member: StaffMember, code: string): Promise<Refusal | undefined> {
  const sealed = (await factorOf(engine.store.db, member.id))?.seed ?? "";
  const seed = engine.vault.unseal(seedName(member.id), sealed);
  if (!seed)
    return refuse(
      "conflict",
      "This server lacks the key to check codes from your app. Use a recovery code, or ask an admin to reset your second factor.",
    );
  const step = await stepOfCode(seed, code);
  return makeChange(
    engine,
    member.email,
    async (change) => {
      const factor = await factorOf(change.tx, member.id);
      const isUnused = step !== undefined && factor?.seed === sealed && step > factor.last_step;
      // A used code counts as wrong. Otherwise whoever had seen one could clear the count with it.
      const refusal = await countGuess(change, member, "code", isUnused);
      if (isUnused && !refusal)
        await change.tx
          .updateTable("staff_factors")
          .set({ last_step: step })
          .where("staff_id", "=", member.id)
          .execute();
      return refusal?.refused === "unusable" && step !== undefined
        ? refuse("unusable", "That code has been used. Wait for your app to show the next.")
        : refusal;
    },
    [LOCKS.staffMember(member.id)],
  );
}

/** These are too long to guess, so they work during a lockout: somebody else's guessing keeps nobody out. */
function checkRecoveryCode(engine: Engine, member: StaffMember, code: string): Promise<Refusal | undefined> {
  return makeChange(
    engine,
    member.email,
    async (change) => {
      if (!(await spendRecoveryCode(change.tx, member, code))) return countGuess(change, member, "code", false);
      await forgetGuesses(change, member, "code");
      const facts = { staffId: member.id, left: await countRecoveryCodes(change.tx, member) };
      await audit(change, { type: "factor.recovery_used", facts });
      return undefined;
    },
    [LOCKS.staffMember(member.id)],
  );
}

/** Uses up a code from the member's app, or a recovery code. It gives nothing if the code was good. */
export function checkCode(engine: Engine, member: StaffMember, code: string): Promise<Refusal | undefined> {
  return /^\d{6}$/.test(code) ? checkAppCode(engine, member, code) : checkRecoveryCode(engine, member, code);
}
