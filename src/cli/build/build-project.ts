import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { KnockonError } from "knockon";
import { fileError } from "../../node/files.ts";
import { isCodeFile } from "../../node/import-file.ts";
import { loadGame } from "../../node/load-game.ts";
import { boardOf, bundle, bundleScreen, SHARED } from "../author/bundle.ts";
import { vendorKnockon } from "../author/own-package.ts";
import { filesIn, writeManifest } from "../new/new-project.ts";

const MARK = "Written by knockon build.";
const FROM_KNOCKON = ["knockon", "knockon/*", "zod"];

export interface BuildSettings {
  readonly out: string;
  readonly board?: string | undefined;
  readonly from?: string | undefined;
}

/** Writes a folder that holds a game, its board and all that they import, and needs only `npm install`. */
export async function buildProject(file: string, { out, board, from }: BuildSettings): Promise<void> {
  if (!isCodeFile(file)) throw new KnockonError("bad-file", `${file}: name the game's .ts or .js file.`);
  const { game, source } = await loadGame(file);
  const boardFile = boardOf(source, board);
  const rules = await bundle({ entryPoints: [source], platform: "node", external: FROM_KNOCKON });
  const files: Record<string, string> = { "game.js": rules.script };
  if (boardFile) {
    // This finds now whatever would stop the server from serving the board.
    await bundleScreen({ board: boardFile, rules: null }, false);
    const { script, style } = await bundle({
      entryPoints: [resolve(boardFile)],
      external: [...FROM_KNOCKON, ...SHARED],
      minify: true,
    });
    files["game.board.js"] = `import "./game.board.css";\n${script}`;
    files["game.board.css"] = style;
  }

  const earlier = await readFile(join(out, "package.json"), "utf8").catch(() => "");
  if ((await filesIn(out)).length > 0 && !earlier.includes(MARK)) {
    throw new KnockonError("bad-file", `${out}: the folder holds files that are not a build's. Choose another --out.`);
  }
  await mkdir(out, { recursive: true }).catch((error) => Promise.reject(fileError(out, error)));
  await writeManifest(out, {
    name: `${game.id}-server`,
    description: MARK,
    scripts: { start: "knockon serve ./game.js" },
    dependencies: { knockon: from ?? (await vendorKnockon(out)) },
  });
  // Anything else stays: a database may be among it.
  for (const name of ["game.board.js", "game.board.css"]) await rm(join(out, name), { force: true });
  for (const [name, text] of Object.entries(files)) await writeFile(join(out, name), text);
}
