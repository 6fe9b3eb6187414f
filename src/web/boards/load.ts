import { type Game, KnockonError } from "knockon";
import { loadAuthored } from "../authored/load.tsx";
import type { Edition } from "../authored/server-index.ts";
import type { BoardModule } from "./contract.ts";
import "../../board/styles/index.css";

const boards = import.meta.glob<BoardModule>("./*/index.tsx");

/** All that the page has for a game. Without the rules there is no local play, preview or "why not". */
export interface Screen {
  readonly game: Game | null;
  readonly board: BoardModule;
  /** What it was loaded by, for a worker that needs the same rules. */
  readonly edition?: Edition | undefined;
}

/** The rules, for what cannot do without them. */
export function rulesIn({ game }: Screen, id: string): Game {
  if (game) return game;
  throw new KnockonError(
    "no-rules",
    `This page does not have the rules of "${id}". Serve that game with --public-rules.`,
  );
}

/** `version` is that of a match. Without it, the screen is that of the game's highest version. */
export async function loadScreen(id: string, version?: Edition): Promise<Screen> {
  const generic = boards["./generic/index.tsx"];
  // An author's game may have the id of a shipped one, and then has neither its rules nor its board.
  const authored = await loadAuthored(id, version);
  if (authored) return { game: authored.game, board: authored.board ?? (await generic()), edition: version };
  const [{ shippedGames }, board] = await Promise.all([
    import("../shipped.ts"),
    (boards[`./${id}/index.tsx`] ?? generic)(),
  ]);
  return { game: shippedGames.find((game) => game.id === id) ?? null, board };
}
