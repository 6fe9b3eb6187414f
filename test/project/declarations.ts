import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";

// TypeScript 7 has no stable API, but its declaration files are regular: a statement begins in the first column.

interface Module {
  declared: Map<string, string>;
  /** Names that come from another of the package's files. */
  borrowed: Map<string, { file: string; name: string }>;
  exported: string[];
}

/** Entry points whose public types are partly declared in another folder. */
const ALSO_DECLARED_IN = { client: ["protocol"], workers: ["bots"] };

const modules = new Map<string, Module>();

function locate(specifier: string, from: string) {
  if (specifier.startsWith(".")) return resolve(dirname(from), specifier).replace(/\.(js|tsx?)$/, ".d.ts");
  return /^knockon(\/|$)/.test(specifier) ? createRequire(from).resolve(specifier).replace(/\.js$/, ".d.ts") : null;
}

function moduleAt(path: string) {
  if (modules.has(path)) return modules.get(path);
  const module: Module = { declared: new Map(), borrowed: new Map(), exported: [] };
  const text = readFileSync(path, "utf8").replace(/^ *\/\*\*[\s\S]*?\*\/\n|^ *(private .*|#private;)\n/gm, "");
  for (const statement of text.split(/\n(?=[a-z])/)) {
    const list = statement.match(/^(import|export) (?:type )?{([^}]*)} from "(.*)"/);
    const name = statement.match(
      /^(?:export )?(?:declare )?(?:abstract )?(?:const|function|class|interface|type) (\w+)/,
    )?.[1];
    if (list) {
      for (const [, own, alias = own] of list[2].matchAll(/(?:type )?(\w+)(?: as (\w+))?/g)) {
        const file = locate(list[3], path);
        if (file) module.borrowed.set(alias, { file, name: own });
        if (list[1] === "export") module.exported.push(alias);
      }
    } else if (name) {
      const bare = statement.trim().replace(/^(export )?(declare )?/, "");
      module.declared.set(name, [module.declared.get(name) ?? [], bare].flat().join("\n"));
      if (statement.startsWith("export ")) module.exported.push(name);
    }
  }
  modules.set(path, module);
  return module;
}

/** An entry point's exports, and the text of every declaration in its own folder that they reach. */
export function declarationsOf(entry: string) {
  const [, dist, own] = entry.match(/(.*[\\/]dist[\\/])(\w+)/);
  const folders = [own, ...(ALSO_DECLARED_IN[own] ?? [])].map((name) => dist + name);
  const found = new Set<string>();
  function visit(path: string | null, name: string) {
    if (!folders.some((folder) => path?.startsWith(folder))) return;
    const { declared, borrowed } = moduleAt(path);
    const text = declared.get(name);
    if (borrowed.has(name)) visit(borrowed.get(name).file, borrowed.get(name).name);
    if (text === undefined || found.has(text)) return;
    found.add(text);
    for (const [, specifier, other] of text.matchAll(/import\("(.*?)"\)\.(\w+)/g))
      visit(locate(specifier, path), other);
    for (const [word] of text.matchAll(/\b[A-Z]\w*|(?<=typeof )\w+/g)) visit(path, word);
  }
  const names = moduleAt(entry).exported.toSorted();
  for (const name of names) visit(entry, name);
  const texts = [...found].map((text) => text.replace(/import\(".*?"\)\./g, "")).sort();
  return `${names.map((name) => `export ${name}`).join("\n")}\n\n${texts.join("\n")}\n`;
}
