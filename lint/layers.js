/**
 * What each folder of src may import from the others. Anything that is not listed is refused by `npm run lint`.
 *
 * - `knockon` and `knockon/…` are the public entry points, as a user would import them.
 * - `core/internal.ts` is the core's one private entry point.
 * - A folder's name stands for any file in it, and for its entry points.
 */
export const LAYERS = {
  core: [],
  kit: ["knockon", "core/internal.ts"],
  text: ["knockon", "core/internal.ts"],
  testing: ["knockon", "core/internal.ts", "text"],
  patterns: ["knockon", "core/internal.ts", "text"],
  bots: ["knockon", "core/internal.ts", "text"],
  games: ["knockon", "knockon/kit", "knockon/patterns", "knockon/bots"],
  node: ["knockon", "knockon/kit", "core/internal.ts", "text", "testing", "patterns", "bots", "knockon/games"],
  workers: ["knockon", "core/internal.ts", "text", "bots", "node", "host/sleep.ts"],
  protocol: ["knockon", "core/internal.ts"],
  host: ["knockon", "core/internal.ts", "protocol", "knockon/bots"],
  client: ["knockon", "core/internal.ts", "protocol", "host", "knockon/bots"],
  react: ["knockon", "core/internal.ts", "protocol", "client"],
  board: ["knockon", "knockon/client", "knockon/react", "react/layout-effect.ts"],
  lab: ["knockon", "core/internal.ts", "text", "testing", "patterns", "bots", "node", "workers"],
  server: ["knockon", "core/internal.ts", "text", "testing", "bots", "node", "workers", "protocol", "host"],
  // biome-ignore format: one line for each folder
  cli: ["knockon", "core/internal.ts", "text", "testing", "patterns", "bots", "knockon/games", "node", "workers", "protocol", "host", "client", "lab", "server"],
  // biome-ignore format: one line for each folder
  web: ["knockon", "knockon/kit", "text", "knockon/testing", "knockon/patterns", "knockon/bots", "knockon/bots/web", "bots/review/index.ts", "knockon/games", "knockon/client", "knockon/react", "board"],
};

/** The folders that may import no package either, so that a game's rules bring no dependency with them. */
export const WITHOUT_PACKAGES = ["core", "kit"];

/** The folder of a shipped game's board. Like an author's board, it may import only itself and public entry points. */
export const SHIPPED_BOARD = /^web\/boards\/(?!generic\/)[^/]+\//;
