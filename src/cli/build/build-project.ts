// `knockon build`: bundles a game, its board and its model into a folder to deploy. layout.ts describes that folder.
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { type Game, KnockonError } from "knockon";
import { bundle, isPlainResolve, providedZod, ZOD } from "../../node/bundle.ts";
import { fileError } from "../../node/files.ts";
import { isCodeFile } from "../../node/import-file.ts";
import { rulesIn } from "../../node/load-game.ts";
import { modelFileOf, readModelFile } from "../../node/model-file.ts";
import { boardOf, bundleScreen, SHARED } from "../author/bundle-screen.ts";
import { vendorKnockon } from "../author/own-package.ts";
import { filesIn, writeManifest } from "../new/new-project.ts";
import { warn } from "../output.ts";
import { findDifference } from "./compare-rules.ts";
import { isBuild, keptVersions, MARK, MODEL_FILE, RULES_FILE, textOf, VERSION_FILES, versionFolder } from "./layout.ts";

const FROM_KNOCKON = ["knockon", "knockon/*"];

/** Leaves out the zod that the deployed Knockon provides. One that the author has installed is bundled. */
const withoutOurZod: Plugin = {
  name: "zod",
  setup(build) {
    build.onResolve({ filter: ZOD }, async (args) =>
      !isPlainResolve(args) && (await providedZod(build, args)) ? { path: args.path, external: true } : undefined,
    );
  },
};

export interface BuildSettings {
  readonly out: string;
  readonly board?: string | undefined;
  readonly publicRules?: boolean | undefined;
  readonly from?: string | undefined;
  readonly replace?: boolean | undefined;
}

type Files = Readonly<Record<string, string | null>>;

interface Built {
  /** Those that the folder has now, from the highest down. */
  readonly versions: number[];
  readonly hasModel: boolean;
}

/** Writes a folder that holds a game, its board and all that they import, and needs only `npm install`. */
export async function buildProject(file: string, settings: BuildSettings): Promise<Built> {
  const { out, board, publicRules, from, replace } = settings;
  if (!isCodeFile(file)) throw new KnockonError("bad-file", `${file}: name the game's .ts or .js file.`);
  const game = await rulesIn(file);
  const source = resolve(file);
  const model = await modelToShip(file, game);
  const boardFile = boardOf(source, board);
  const rules = await bundle({
    entryPoints: [source],
    platform: "node",
    external: FROM_KNOCKON,
    plugins: [withoutOurZod],
  });
  const files: Record<string, string | null> = { [RULES_FILE]: rules.script, [MODEL_FILE]: model };
  // This finds now whatever would stop the server from serving the board or the rules.
  await bundleScreen({ board: boardFile, rules: publicRules ? source : null }, false);
  if (boardFile) {
    const { script, style } = await bundle({
      entryPoints: [resolve(boardFile)],
      external: [...FROM_KNOCKON, ...SHARED],
      plugins: [withoutOurZod],
      minify: true,
    });
    files["game.board.js"] = `import "./game.board.css";\n${script}`;
    files["game.board.css"] = style;
  }

  if ((await filesIn(out)).length > 0 && !(await isBuild(out))) {
    throw new KnockonError("bad-file", `${out}: the folder holds files that are not a build's. Choose another --out.`);
  }
  await keepCurrentVersion(out);
  await checkVersion(file, game, rules.script, out, replace);
  await mkdir(out, { recursive: true }).catch((error) => Promise.reject(fileError(out, error)));
  await writeManifest(out, {
    name: `${game.id}-server`,
    description: MARK,
    scripts: { start: `knockon serve ./game.js${publicRules ? " --public-rules" : ""}` },
    dependencies: { knockon: from ?? (await vendorKnockon(out)) },
  });
  await writeVersion(versionFolder(out, game), files);
  await writeVersion(out, files);
  return { versions: await keptVersions(out, game.id), hasModel: model !== null };
}

/** The text of the model beside a game. Elsewhere one that cannot be used is only a warning, but none is deployed. */
async function modelToShip(gameFile: string, game: Game): Promise<string | null> {
  const file = modelFileOf(gameFile);
  if (!existsSync(file)) return null;
  const { text } = await readModelFile(file, game).catch(({ code, message }: KnockonError) => {
    throw new KnockonError(code, `${message} To build without a model, delete that file.`);
  });
  return text;
}

/** Anything else in the folder stays: a database may be among it. */
async function writeVersion(folder: string, files: Files): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const name of VERSION_FILES) {
    const text = files[name] ?? null;
    await (text === null ? rm(join(folder, name), { force: true }) : writeFile(join(folder, name), text));
  }
}

/** A folder that release 1.0 built has its one version only at the top, where it is about to be overwritten. */
async function keepCurrentVersion(out: string): Promise<void> {
  if ((await filesIn(out)).includes("versions") || (await textOf(join(out, RULES_FILE))) === null) return;
  const game = await rulesIn(join(out, RULES_FILE));
  const texts = await Promise.all(VERSION_FILES.map(async (name) => [name, await textOf(join(out, name))]));
  await writeVersion(versionFolder(out, game), Object.fromEntries(texts));
}

/** Refuses a build that would take their rules from live matches, or hide a higher version. */
async function checkVersion(file: string, game: Game, script: string, out: string, replace = false): Promise<void> {
  const [highest = game.version] = await keptVersions(out, game.id);
  if (highest > game.version) {
    const folder = versionFolder(out, { id: game.id, version: highest });
    throw new KnockonError(
      "wrong-version",
      `${file}: its version is ${game.version}, and ${out} has version ${highest}. Give it version ${highest + 1} or, if no match uses version ${highest}, delete ${folder}.`,
    );
  }
  const kept = join(versionFolder(out, game), RULES_FILE);
  if (replace || ((await textOf(kept)) ?? script) === script) return;
  const difference = findDifference(await rulesIn(kept), game);
  const changed = `${file}: the rules have changed since version ${game.version} was built in ${out}`;
  if (difference) {
    throw new KnockonError(
      "wrong-version",
      `${changed}: ${difference}. Give the game version ${game.version + 1} or, if that build was never deployed, pass --replace.`,
    );
  }
  warn(`${changed}. Random matches play the same under both, but if any match could differ, raise the version.`);
}
