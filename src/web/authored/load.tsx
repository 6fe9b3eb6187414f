import type { ReactNode } from "react";
import { Boundary } from "../shell/boundary.tsx";
import { type Authored, importAuthored } from "./screen.ts";
import type { Edition } from "./server-index.ts";

/** The board and the rules of a game that was served from a file, ready to be shown, or null if this game was not. */
export async function loadAuthored(id: string, version?: Edition): Promise<Authored | null> {
  const authored = await importAuthored(id, version);
  if (!authored?.board) return authored;
  // Two versions of a board are likely to style the same classes.
  styles.get(id)?.remove();
  if (authored.style) await addStyle(id, authored.style);
  const Board = authored.board.default;
  const guarded = (): ReactNode => (
    <Boundary fallback={reportAndRethrow}>
      <Board />
    </Boundary>
  );
  return { ...authored, board: { ...authored.board, default: guarded } };
}

/** By a game's id, the style sheet of its board that is in the page. */
const styles = new Map<string, HTMLLinkElement>();

function addStyle(id: string, href: string): Promise<unknown> {
  return new Promise((settle) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.onload = link.onerror = settle;
    styles.set(id, link);
    document.head.append(link);
  });
}

/** Reports a board's failure, so that `--watch` shows its place, and passes it on, so that the plain table stands in. */
function reportAndRethrow(error: Error): never {
  reportError(error);
  throw error;
}
