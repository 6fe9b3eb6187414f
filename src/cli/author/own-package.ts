// Packs this copy of Knockon, so that a new project or a build can install it from a file.
import { execFile } from "node:child_process";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { KnockonError } from "knockon";
import { ownPath } from "../../node/own-files.ts";

interface Manifest {
  readonly version: string;
  readonly files: readonly string[];
  readonly devDependencies: Readonly<Record<string, string>>;
}

export async function ownManifest(): Promise<Manifest> {
  return JSON.parse(await readFile(ownPath("package.json"), "utf8"));
}

/**
 * Packs this very copy of Knockon into a project's `vendor` folder, and gives the dependency on it.
 * That installs anywhere, whether this copy came from a checkout, a tarball or git.
 */
export async function vendorKnockon(project: string): Promise<string> {
  const tarball = `vendor/knockon-${(await ownManifest()).version}.tgz`;
  await packKnockon(resolve(project, tarball));
  return `file:${tarball}`;
}

/**
 * Packs this copy of Knockon as a tarball with no scripts.
 * @public scripts/tarball.js imports it from the build, which the check for unused exports cannot follow.
 */
export async function packKnockon(target: string): Promise<void> {
  const manifest = await ownManifest();
  const stage = await mkdtemp(join(tmpdir(), "knockon-pack-"));
  try {
    for (const name of [...manifest.files, "README.md", "LICENSE"]) {
      await cp(ownPath(name), join(stage, name), { recursive: true }).catch(unlessMissing);
    }
    // With its scripts, npm would try to build it again from a source that is not there.
    await writeFile(join(stage, "package.json"), JSON.stringify({ ...manifest, scripts: undefined }, null, 2));
    await promisify(execFile)("npm", ["pack", "--silent"], { cwd: stage, shell: process.platform === "win32" });
    await cp(join(stage, `knockon-${manifest.version}.tgz`), target);
  } catch (error) {
    const cause = (error as Error).message.split("\n")[0];
    throw new KnockonError("bad-file", `Knockon could not be packed (${cause}). Name a source for it with --from.`);
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
}

function unlessMissing(error: NodeJS.ErrnoException): void {
  if (error.code !== "ENOENT") throw error;
}
