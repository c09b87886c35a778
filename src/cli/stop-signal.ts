/** Aborts on the first SIGINT or SIGTERM. A second one ends the process at once, which is safe too. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
  return controller.signal;
}
