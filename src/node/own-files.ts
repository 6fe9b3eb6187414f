// Finds the installed package's own files. A host may have bundled this code into a file of its own, even a CommonJS
// one with no `import.meta`, so they are looked up by the package's name and not from where this module lies.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { KnockonError } from "knockon";

function manifestPath(): string {
  try {
    return createRequire(import.meta.url ?? __filename).resolve("knockon/package.json");
  } catch (error) {
    const message =
      "Knockon's own files, which hold the app and the bots' workers, are not installed beside this bundle.";
    throw new KnockonError("bad-setting", `${message} Install knockon there, or mark it as external.`, error);
  }
}

/** A path inside the package. */
export const ownPath = (...parts: string[]): string => join(dirname(manifestPath()), ...parts);

/** The file behind one of the package's entry points, private imports or dependencies. */
export const resolveOwn = (specifier: string): string => createRequire(manifestPath()).resolve(specifier);
