// Builds an earlier commit beside the present code, and lets one game file run on either.
import { execFileSync } from "node:child_process";
import { mkdtempSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

/** The full hash of a commit, tag or branch, or null if the repository has none of that name. */
export function commitNamed(name: string): string | null {
  try {
    const parameters = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
    return execFileSync("git", parameters, { encoding: "utf8" }).trim();
  } catch {
    return null;
  }
}

export const makeFolder = (): string => mkdtempSync(join(tmpdir(), "knockon-bench-"));

/** Both sides get the same packages, so that only Knockon's own code differs. */
export function buildCommit(commit: string, folder: string): void {
  const archive = join(folder, "source.tar");
  execFileSync("git", ["archive", "--output", archive, commit]);
  execFileSync("tar", ["-xf", archive], { cwd: folder });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
  execFileSync("npm", ["run", "--silent", "build:lib", "--", "--noCheck"], { cwd: folder, stdio: "inherit" });
}

/** The URL of a package, or of one of Knockon's entry points, as the checkout at `root` has it. */
export const entryOf = (root: string, name: string): string =>
  pathToFileURL(createRequire(join(root, "package.json")).resolve(name)).href;

/** Writes a game file as JavaScript whose imports lead to the checkout at `root`. */
export async function bindGame(file: string, root: string, outfile: string): Promise<void> {
  await build({
    entryPoints: [file],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    logLevel: "error",
    plugins: [
      {
        name: "checkout",
        setup: (bundler) =>
          bundler.onResolve({ filter: /^(knockon|zod)(\/|$)/ }, ({ path }) => ({
            path: entryOf(root, path),
            external: true,
          })),
      },
    ],
  });
}
