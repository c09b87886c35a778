// Benchmarks import the source, for its types, and run the build. tsx would rename every closure as it is made, which
// costs time that no installation pays.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const [source, build] = ["../src/", "../dist/"].map((folder) => new URL(folder, import.meta.url).href);

if (isMainThread) register(import.meta.url);

export async function resolve(specifier, context, nextResolve) {
  const found = await nextResolve(specifier, context);
  if (!found.url.startsWith(source) || found.url.endsWith(".test-support.ts")) return found;
  return { url: found.url.replace(source, build).replace(/\.ts$/, ".js"), format: "module" };
}
