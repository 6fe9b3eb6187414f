// Checks every import under src/ of the working folder against lint/layers.js.
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { parseSync } from "oxc-parser";
import { LAYERS, SHIPPED_BOARD, WITHOUT_PACKAGES } from "./layers.js";

const { exports } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

function importsOf(file) {
  const source = readFileSync(`src/${file}`, "utf8");
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  return [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.flatMap(({ moduleRequest }) => moduleRequest?.value ?? [])),
    ...dynamicImports.flatMap(
      ({ moduleRequest: { start, end } }) => source.slice(start, end).match(/^"(.*)"$/)?.[1] ?? [],
    ),
  ];
}

function isAllowed(file, specifier) {
  const [layer] = file.split("/");
  const isEntry = /^knockon(\/|$)/.test(specifier);
  if (!isEntry && !specifier.startsWith(".")) return !WITHOUT_PACKAGES.includes(layer);
  const target = isEntry
    ? (exports[specifier.replace("knockon", ".")] ?? "").replace("./dist/", "")
    : posix.join(posix.dirname(file), specifier);
  const board = SHIPPED_BOARD.exec(file)?.[0];
  if (board) return isEntry ? target !== "" : target.startsWith(board);
  return [layer, ...(LAYERS[layer] ?? [])].some((name) => [specifier, target, target.split("/")[0]].includes(name));
}

for (const path of readdirSync("src", { recursive: true }).filter((name) => /\.tsx?$/.test(name))) {
  const file = path.replaceAll(sep, "/");
  for (const specifier of new Set(importsOf(file))) {
    if (isAllowed(file, specifier)) continue;
    console.error(`src/${file} may not import "${specifier}". lint/layers.js lists what each folder may import.`);
    process.exitCode = 1;
  }
}
