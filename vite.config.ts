import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { sourceAliases } from "./scripts/aliases.js";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here("src/web"),
  plugins: [react()],
  resolve: { alias: sourceAliases() },
  worker: { format: "es" },
  build: {
    outDir: here("dist/web"),
    emptyOutDir: true,
    reportCompressedSize: false,
    // The first with light-dark() and round(), which the styles rest on.
    cssTarget: ["chrome125", "firefox120", "safari17.5"],
  },
});
