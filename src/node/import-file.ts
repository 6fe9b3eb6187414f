import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { KnockonError } from "knockon";
import { decodeText } from "../text/decode.ts";
import { describeError } from "./place.ts";

export type Exports = Record<string, unknown>;

/** What a lone file may import with nothing installed beside it. */
const PROVIDED: Record<string, () => Promise<unknown>> = {
  knockon: () => import("knockon"),
  "knockon/kit": () => import("knockon/kit"),
  "knockon/patterns": () => import("knockon/patterns"),
  "knockon/testing": () => import("knockon/testing"),
  "knockon/bots": () => import("knockon/bots"),
  "knockon/games": () => import("knockon/games"),
  zod: () => import("zod"),
};

export function isCodeFile(name: string): boolean {
  return /\.[cm]?[jt]sx?$/i.test(name);
}

/** Runs a user's `.ts` or `.js` file, and its own imports, afresh. */
export async function importFile(path: string): Promise<Exports> {
  const file = resolve(path);
  if (!existsSync(file) || !statSync(file).isFile())
    throw new KnockonError("bad-file", `${path}: there is no such file.`);
  const { createJiti } = await import("jiti");
  const virtualModules = Object.fromEntries(
    await Promise.all(Object.entries(PROVIDED).map(async ([name, load]) => [name, await load()])),
  );
  const jiti = createJiti(file, { interopDefault: false, moduleCache: false, tryNative: false, virtualModules });
  try {
    // Passing the source makes jiti compile plain JavaScript too, so that it also gets the provided modules.
    const source = decodeText(readFileSync(file));
    return (await jiti.evalModule(source, { filename: file, async: true, forceTranspile: true })) as Exports;
  } catch (error) {
    throw new KnockonError("bad-file", describeError(error, file), error);
  }
}
