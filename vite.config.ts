import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { sourceAliases } from "./scripts/aliases.js";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The server sends FILE.gz where there is one, so it never has to compress. */
const gzipped: Plugin = {
  name: "gzipped",
  writeBundle({ dir = "" }, bundle) {
    for (const name of Object.keys(bundle).filter((name) => /\.(js|css)$/.test(name))) {
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name))));
    }
  },
};

export default defineConfig({
  root: here("src/web"),
  plugins: [react(), gzipped],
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
