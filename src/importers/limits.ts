export const MOST_LINES_IN_ORDER = 10_000;
/** For tags, payments, shipments, variants and the other lists inside a record. */
export const MOST_LIST_ITEMS = 2_500;
