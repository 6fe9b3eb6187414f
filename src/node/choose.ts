// Picks a game or a bot from a file's exports or from the shipped ones, with a clear error if there is none.
import { KnockonError } from "knockon";
import { suggest } from "../text/suggest.ts";
import type { Exports } from "./import-file.ts";

type Kind = "game" | "bot";

const EXAMPLES: Record<Kind, string> = { game: "rules.game({ … })", bot: '{ id: "mine", think(turn) { … } }' };

/** The exports of one kind, each once however many names it has. */
export function exported<T>(exports: Exports, is: (value: unknown) => value is T): T[] {
  return [...new Set(Object.values(exports).filter(is))];
}

/** The shipped game or bot of this id, in any letter case. */
export function chooseShipped<T extends { id: string }>(kind: Kind, name: string, shipped: readonly T[]): T {
  const found = shipped.find(({ id }) => id === name.toLowerCase());
  if (found) return found;
  const ids = shipped.map(({ id }) => id);
  throw new KnockonError(
    kind === "game" ? "unknown-game" : "unknown-bot",
    `There is no ${kind} ${JSON.stringify(name)}.${suggest(name, ids)} Name one of ${ids.join(", ")}, or a .ts or .js file.`,
  );
}

/** The one game or bot that a file offers. */
export function chooseOnly<T>(kind: Kind, path: string, offered: readonly T[]): T {
  if (offered.length === 1) return offered[0];
  const cause = offered.length === 0 ? `no ${kind}` : `${offered.length} ${kind}s and no default`;
  throw new KnockonError("bad-file", `${path}: it exports ${cause}. End it with: export default ${EXAMPLES[kind]}`);
}
