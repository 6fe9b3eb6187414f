import type { Game } from "knockon";
import { loadAuthored } from "../authored/load.tsx";
import type { BoardModule } from "./contract.ts";

const boards = import.meta.glob<BoardModule>("./*/index.tsx");

/** All that the page has for a game. Without the rules there is no local play, preview or "why not". */
export interface Screen {
  readonly game: Game | null;
  readonly board: BoardModule;
}

export async function loadScreen(id: string): Promise<Screen> {
  const generic = boards["./generic/index.tsx"];
  // An author's game may have the id of a shipped one, and then has neither its rules nor its board.
  const authored = await loadAuthored(id);
  if (authored) return { game: authored.game, board: authored.board ?? (await generic()) };
  const [{ shippedGames }, board] = await Promise.all([
    import("../shipped.ts"),
    (boards[`./${id}/index.tsx`] ?? generic)(),
  ]);
  return { game: shippedGames.find((game) => game.id === id) ?? null, board };
}
