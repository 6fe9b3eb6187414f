import { execFile } from "node:child_process";
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { KnockonError } from "knockon";

/** The folder of the Knockon that is running. */
export const OWN_FOLDER = resolve(import.meta.dirname, "../../..");

interface Manifest {
  readonly version: string;
  readonly files: readonly string[];
  readonly devDependencies: Readonly<Record<string, string>>;
}

export async function ownManifest(): Promise<Manifest> {
  return JSON.parse(await readFile(join(OWN_FOLDER, "package.json"), "utf8"));
}

/**
 * Packs this very copy of Knockon into a project's `vendor` folder, and gives the dependency on it.
 * That installs anywhere, whether this copy came from a checkout, a tarball or git.
 */
export async function vendorKnockon(project: string): Promise<string> {
  const manifest = await ownManifest();
  const stage = await mkdtemp(join(tmpdir(), "knockon-pack-"));
  const vendor = resolve(project, "vendor");
  try {
    for (const name of [...manifest.files, "README.md", "LICENSE"]) {
      await cp(join(OWN_FOLDER, name), join(stage, name), { recursive: true }).catch(unlessMissing);
    }
    // With its scripts, npm would try to build it again from a source that is not there.
    await writeFile(join(stage, "package.json"), JSON.stringify({ ...manifest, scripts: undefined }, null, 2));
    await promisify(execFile)("npm", ["pack", "--silent"], { cwd: stage, shell: process.platform === "win32" });
    const tarball = `knockon-${manifest.version}.tgz`;
    await mkdir(vendor, { recursive: true });
    await cp(join(stage, tarball), join(vendor, tarball));
    return `file:vendor/${tarball}`;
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
