import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { at, InputError } from "../base/errors.ts";
import { calendarDaysBetween } from "../base/time.ts";
import { validate } from "../base/validate.ts";
import { listOf } from "../base/words.ts";
import { readShop } from "../importers/shop-file.ts";
import { parsePolicy } from "../policy/parse.ts";
import type { ShopRecord } from "../shop/records.ts";
import { shiftDates } from "./shift-dates.ts";

const PRESETS_FOLDER = fileURLToPath(new URL("../../presets", import.meta.url));

const manifestSchema = z.strictObject({
  description: z.string(),
  today: z.iso.datetime(),
  shiftDates: z.boolean(),
  default: z.boolean().default(false),
});

export interface PresetSummary {
  name: string;
  description: string;
  isDefault: boolean;
}

export interface Preset {
  name: string;
  policySource: string;
  policyFile: string;
  /** The moment at which its sample requests get the results that they expect. */
  today: Date;
  requestsFile: string;
  /** Its sample shop. Unless the preset's dates are fixed, each order is as old at `now` as it is at `today`. */
  shopAt(now: Date): ShopRecord[];
}

const fileOf = (name: string, file: string): string => join(PRESETS_FOLDER, name, file);

function readJson<T>(file: string, read: (json: unknown) => T): T {
  return at(file, () => read(JSON.parse(readFileSync(file, "utf8"))));
}

function manifestOf(name: string): z.output<typeof manifestSchema> {
  return readJson(fileOf(name, "preset.json"), (json) => validate(manifestSchema, json));
}

/** The default comes first, and the rest by name. */
export function listPresets(): PresetSummary[] {
  return readdirSync(PRESETS_FOLDER)
    .filter((name) => existsSync(fileOf(name, "preset.json")))
    .map((name) => {
      const manifest = manifestOf(name);
      return { name, description: manifest.description, isDefault: manifest.default };
    })
    .sort((a, b) => Number(b.isDefault) - Number(a.isDefault) || a.name.localeCompare(b.name, "en"));
}

/** The preset of that name, or the default one. */
export function loadPreset(wanted?: string): Preset {
  const presets = listPresets();
  const name = presets.find((preset) => (wanted === undefined ? preset.isDefault : preset.name === wanted))?.name;
  if (name === undefined) {
    const missing = wanted === undefined ? "default preset" : `preset "${wanted}"`;
    throw new InputError(`there is no ${missing}; there are ${listOf(presets.map((preset) => preset.name))}`);
  }
  const manifest = manifestOf(name);
  const policyFile = fileOf(name, "policy.md");
  const policySource = readFileSync(policyFile, "utf8");
  return {
    name,
    policySource,
    policyFile,
    today: new Date(manifest.today),
    requestsFile: fileOf(name, "requests.jsonl"),
    shopAt(now) {
      const { settings } = parsePolicy(policySource, policyFile);
      const records = readJson(fileOf(name, "shop.json"), (json) => readShop(json, settings));
      if (!manifest.shiftDates) return records;
      return shiftDates(records, calendarDaysBetween(manifest.today, now.toISOString(), settings.timeZone));
    },
  };
}
