import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { KnockonError } from "knockon";
import { fileError } from "../../node/files.ts";
import { ownPath } from "../../node/own-files.ts";
import { ownManifest, vendorKnockon } from "../author/own-package.ts";

const TOOLS = ["@types/react", "react", "typescript", "vitest"];

/** Writes a project into a folder that is new or empty. `from` is the dependency on Knockon. */
export async function newProject(folder: string, template: string, from: string | undefined): Promise<void> {
  const words =
    basename(resolve(folder))
      .normalize()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const id = (
    words
      .join("-")
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .match(/[a-z0-9]+/gi) ?? []
  )
    .join("-")
    .toLowerCase();
  if (!/^[a-z].{0,39}$/.test(id) || id === "knockon") {
    const rule = 'begin with a letter from a to z, have at most 40 characters, and not be "knockon"';
    throw new KnockonError("bad-name", `${folder}: the name becomes the game's id, so it must ${rule}.`);
  }
  const title = words.map((word) => word[0].toUpperCase() + word.slice(1)).join(" ");
  const held = await filesIn(folder);
  if (held.some((name) => name !== ".git"))
    throw new KnockonError("bad-file", `${folder}: the folder is not empty. Choose another name.`);

  await mkdir(folder, { recursive: true }).catch((error) => Promise.reject(fileError(folder, error)));
  const { devDependencies } = await ownManifest();
  await writeManifest(folder, {
    name: id,
    scripts: {
      start: "knockon serve ./game.ts --watch",
      test: "vitest run",
      typecheck: "tsc",
      train: "knockon train ./game.ts",
      build: "knockon build ./game.ts",
    },
    dependencies: { knockon: from ?? (await vendorKnockon(folder)) },
    devDependencies: Object.fromEntries(TOOLS.map((name) => [name, devDependencies[name]])),
  });
  for (const source of ["common", template].map((name) => ownPath("templates", name))) {
    for (const name of await readdir(source)) {
      const text = await readFile(join(source, name), "utf8");
      // npm leaves files named .gitignore out of a package.
      const target = join(folder, name === "gitignore" ? ".gitignore" : name);
      await writeFile(target, text.replaceAll("my-game", id).replaceAll("My Game", title));
    }
  }
}

/** None, if the folder has yet to be made. */
export async function filesIn(folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  return readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOTDIR") throw fileError(folder, error);
    throw new KnockonError("bad-file", `${folder}: it is a file, not a folder.`);
  });
}

/**
 * Writes what package managers read. esbuild's install script only checks its binary, so both files decline it: pnpm
 * fails, and npm 12 warns, at a script that is neither allowed nor declined.
 */
export async function writeManifest(folder: string, fields: { name: string } & Record<string, unknown>): Promise<void> {
  const manifest = { name: fields.name, private: true, type: "module", ...(fields as object) };
  const text = JSON.stringify({ ...manifest, allowScripts: { esbuild: false } }, null, 2);
  await writeFile(join(folder, "package.json"), `${text}\n`);
  const forPnpm = join(folder, "pnpm-workspace.yaml");
  if (!existsSync(forPnpm)) await writeFile(forPnpm, "allowBuilds:\n  esbuild: false\n");
}
