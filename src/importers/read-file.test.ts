import { tmpdir } from "node:os";
import { describe, expect, it } from "vitest";
import { InputError } from "../base/errors.ts";
import { importOf } from "./import.test-support.ts";
import { readShopFile } from "./read-file.ts";

describe("telling a file's format", () => {
  it.each([
    ["a shop file", '{"subscriptions": [{"id": "S1"}]}', "subscription"],
    ["a list of customers", '[{"id": "C1", "name": "Ada", "tier": "gold"}]', "customer"],
    ["a list of products", '[{"id": "P1", "variants": []}]', "product"],
    ["a list of shop-file orders", '[{"id": "A", "currency": "USD", "status": "pending", "total": 5}]', "order"],
    ["a CSV file", "Order,Total\nA,5\n", "order"],
    ["a CSV file whose title is in brackets", "[Orders]\nOrder,Total\nA,5\n", "order"],
  ])("knows %s by its content", async (_, content, kind) => {
    expect((await importOf(content)).records.map((record) => record.kind)).toEqual([kind]);
  });

  it("reads a bare list of orders in the shop's currency and zone", async () => {
    const { orders } = await importOf(
      '[{"id": "O1", "customer_id": "C1", "amount": 1200.5, "date": "2026-05-20", "status": "Completed"}]',
      { currency: "EUR" },
    );
    expect(orders).toEqual([
      {
        id: "O1",
        customerId: "C1",
        currency: "EUR",
        status: "delivered",
        placedAt: "2026-05-20T04:00:00.000Z",
        total: 120050,
      },
    ]);
  });

  it("keeps every digit of a long JSON number", async () => {
    expect((await importOf('[{"id": 9007199254740993123, "name": "Ada"}]')).customers[0]?.id).toBe(
      "9007199254740993123",
    );
  });

  it.each([
    ["[]", "holds no records"],
    ["Order,Total\n", "has a header but no orders"],
  ])("warns that %j has nothing to import", async (content, warning) => {
    expect((await importOf(content)).warnings).toContain(warning);
  });

  it.each([
    [" \n", "is empty"],
    ["PK\x03\x04rest", "Excel workbook"],
    ["%PDF-1.7", "is a PDF"],
    ["<html></html>", "is XML or HTML"],
    ["```json\n{}\n```", "remove the ``` fence"],
    ['{\n"orders": [1,]\n}', "line 2: is not valid JSON"],
    ['{"orders": [', "at the end of the file"],
    ['{"orders": [], "orders": []}', 'the key "orders" appears twice'],
    ['{"__proto__": {}}', "is not allowed as a key"],
    ["[".repeat(100), "nests deeper than the limit"],
    ['[{"colour": "red"}]', "is a list, but not of customers"],
    ['[{"id": "O1", "amount": -5, "status": "pending"}]', "orders[0] (O1).amount: must not be negative"],
  ])("says why it refuses %j", async (content, cause) => {
    const reading = importOf(content);
    await expect(reading).rejects.toThrow(InputError);
    await expect(reading).rejects.toThrow(cause);
  });

  it.each([
    ["no-such-export.csv", "no such file"],
    [tmpdir(), "is a folder"],
  ])("names the path %s that it cannot read", async (path, cause) => {
    await expect(readShopFile(path, { currency: "USD", timeZone: "UTC" }).next()).rejects.toThrow(`${path}: ${cause}`);
  });
});

describe("a long file", () => {
  const content = `Order,Email,Total\n${Array.from({ length: 6000 }, (_, index) => `A-${index},nobody,5.00\n`).join("")}`;

  it("reports progress that only rises, up to the file's size", async () => {
    const seen: number[] = [];
    await importOf(content, { onProgress: (bytes) => seen.push(bytes) });
    expect(seen.length).toBeGreaterThan(3);
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
    expect(seen.at(-1)).toBe(content.length);
  });

  it("gives ten warnings of a kind and counts the rest", async () => {
    const { warnings } = await importOf(content);
    expect(warnings.filter((warning) => warning.includes("is not an email address"))).toHaveLength(10);
    expect(warnings.at(-1)).toBe("5990 more warnings about unusable email addresses");
  });

  it("is read as Windows-1252 when only its last row shows it", async () => {
    const { customers } = await importOf(
      Buffer.from(
        `Order,Customer Id,Customer Name,Total\n${"A,,,5\n".repeat(9000)}${"B,,,5\n".repeat(9000)}C,7,Zoë,5\n`,
        "latin1",
      ),
    );
    expect(customers).toEqual([{ id: "7", name: "Zoë" }]);
  });
});
