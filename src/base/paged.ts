const PAGE = 500;

/** Walks a list that is paged by `seq`, up to `limit` rows. */
export async function* paged<Row extends { seq: number }>(
  read: (after: number | undefined, limit: number) => Promise<Row[]>,
  limit = Number.POSITIVE_INFINITY,
): AsyncGenerator<Row> {
  let after: number | undefined;
  for (let left = limit; left > 0; left -= PAGE) {
    const page = await read(after, Math.min(PAGE, left));
    yield* page;
    after = page[PAGE - 1]?.seq;
    if (after === undefined) return;
  }
}
