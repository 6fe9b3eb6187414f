import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Points each of the package's own entry points at its source, for Vite and Vitest. */
export function sourceAliases() {
  const { exports } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  return Object.entries(exports)
    .filter(([, target]) => typeof target === "string" && target.endsWith(".js"))
    .map(([entry, target]) => ({
      find: new RegExp(`^knockon${entry.slice(1)}$`),
      replacement: fileURLToPath(new URL(target.replace("./dist", "../src").replace(/\.js$/, ".ts"), import.meta.url)),
    }));
}
