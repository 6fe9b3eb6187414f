import type { Game } from "knockon";
import { Component, type ReactNode } from "react";
import type { BoardModule } from "../boards/contract.ts";
import { firstIndex } from "./server-index.ts";

/** A board may export its `game`, and under `--watch` the rules come in any case. */
interface Screen {
  readonly board?: BoardModule & { readonly game?: Game };
  readonly rules?: Readonly<Record<string, Partial<Game> | null | undefined>>;
}

/** The board and the rules of a game that was served from a file, or null if this game was not. */
export async function loadAuthored(id: string): Promise<{ game: Game | null; board: BoardModule | null } | null> {
  const screens = (await firstIndex())?.screens ?? {};
  if (!Object.hasOwn(screens, id)) return null;
  const { script, style } = screens[id];
  await Promise.all([import("./shared.ts"), style && addStyle(style)]);
  // If the board cannot even be loaded, the generic one still plays the game.
  const { board, rules = {} }: Screen = await import(/* @vite-ignore */ script).catch((error) => {
    reportError(error);
    return {};
  });
  const game = [rules.default, ...Object.values(rules), board?.game].find((value) => value?.id === id && value.actions);
  const guarded = board && {
    ...board,
    default: () => (
      <Guard>
        <board.default />
      </Guard>
    ),
  };
  return { game: (game as Game | undefined) ?? null, board: guarded ?? null };
}

function addStyle(href: string): Promise<unknown> {
  return new Promise((settle) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.onload = link.onerror = settle;
    document.head.append(link);
  });
}

/** Keeps the rest of the page alive when a board throws. */
class Guard extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidCatch(error: unknown): void {
    reportError(error);
  }

  override render(): ReactNode {
    return this.state.failed ? <p className="notice bad">This game's board has failed.</p> : this.props.children;
  }
}
