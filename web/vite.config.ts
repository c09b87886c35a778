import { join } from "node:path";
import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const here = fileURLToPath(new URL(".", import.meta.url));

// The mode names the app. The two are built apart, so that a customer never downloads the console.
export default defineConfig(({ mode }) => ({
  root: join(here, mode),
  base: mode === "help" ? "/help/" : "/",
  plugins: [react()],
  build: {
    outDir: join(process.env.REDRESS_WEB_FOLDER ?? join(here, "../dist/web"), mode),
    emptyOutDir: true,
    assetsInlineLimit: 0,
  },
}));
