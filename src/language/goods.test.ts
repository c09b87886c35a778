import { expect, it } from "vitest";
import { findCondition, findReason } from "./goods.ts";

it.each([
  ["never worn", "unused", null],
  ["unopened", "unused", null],
  ["I haven't opened or used it", "unused", null],
  ["not damaged", null, null],
  ["opened but not used", "opened", null],
  ["I only tried it on and it's too small", "unused", "wrong_size"],
  ["unused, wrong size", "unused", "wrong_size"],
  ["I wore them twice and they don't fit", "used", "wrong_size"],
  ["I used my gift card", null, null],
  ["it arrived broken", null, "defective"],
  ["it arrived in damaged condition", null, "defective"],
  ["it doesn't work so I can't use it", null, "defective"],
  ["I dropped it and it broke", "damaged", null],
  ["condition: damaged", "damaged", null],
  ["no longer needed", null, "changed_mind"],
  ["nothing is broken, I just changed my mind", null, "changed_mind"],
  ["I ordered it by mistake", null, "ordered_by_mistake"],
  ["I ordered the wrong colour", null, "ordered_by_mistake"],
  ["it never arrived", null, "not_received"],
  ["it says delivered but I never got it", null, "not_received"],
  ["I haven't received my refund", null, null],
  ["you sent me the wrong colour", null, "wrong_item"],
  ["you sent the wrong size", null, "wrong_item"],
  ["I gave the wrong delivery address", null, null],
  ["it is taking too long", null, null],
])("reads the condition and reason in: %s", (text, condition, reason) => {
  expect([findCondition(text), findReason(text)]).toEqual([condition, reason]);
});
