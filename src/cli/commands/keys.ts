import { type ApiKey, createKey, listKeys, revokeKey } from "../../access/keys.ts";
import type { Handler } from "../definition.ts";
import { type Column, printRows } from "../show/table.ts";

const COLUMNS: Column<ApiKey>[] = [
  { title: "Id", cell: ({ id }) => id },
  { title: "Name", cell: ({ name }) => name },
  { title: "Role", cell: ({ role }) => role },
  { title: "Created", cell: ({ createdAt }) => createdAt.slice(0, 10) },
  { title: "Revoked", cell: ({ revokedAt }) => revokedAt?.slice(0, 10) ?? null },
];

export const create: Handler = async (call) => {
  const created = await createKey(
    await call.engine(),
    { role: call.text("role"), name: call.text("name") },
    call.admin.name,
  );
  await call.out.result(created, ({ key }) => key);
  if (!call.out.json) call.out.note(`That is ${created.id}, with the role ${created.role}. It cannot be shown again.`);
};

export const list: Handler = async (call) =>
  printRows(call.out, await listKeys((await call.engine()).store.db), COLUMNS, "There are no keys.");

export const revoke: Handler = async (call) =>
  call.out.result(
    call.unlessRefused(await revokeKey(await call.engine(), call.args[0] ?? "", call.admin.name)),
    ({ id }) => `${id} is revoked.`,
  );
