// Each shipped game's `hard`, with its model, against `hard` of release 1.0 at equal time. Both run in this thread, in turn.
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { act, type Game, legalActions, type Match, situationFor, start, unwrap } from "knockon";
import * as bots from "knockon/bots";
import { blocks, lanes, maze } from "knockon/games";
import { buildCommit, entryOf, makeFolder } from "./support/earlier.ts";
import { report } from "./support/report.ts";

const RELEASE = "b055ecf";
const GAMES = 200;
const TARGET = 0.7;
/** The time for an action. A match takes from three to five seconds. */
const ROWS = [
  { game: lanes, timeMs: 25 },
  { game: blocks, timeMs: 100 },
  { game: maze, timeMs: 30 },
];

const { values: flags } = parseArgs({ options: { only: { type: "string", default: "" } } });

interface Side {
  readonly game: Game;
  readonly bots: typeof bots;
}

/** The first side's points in one match. Each deal is played twice, with the seats changed. */
async function pointsIn(number: number, sides: readonly Side[], timeMs: number): Promise<number> {
  const { game } = sides[0];
  const own = number % 2;
  let match: Match = unwrap(start(game, { seats: 2, seed: `strength ${number >> 1}` })).match;
  for (let taken = 0; match.outcome === null; taken++) {
    const [seat] = match.active;
    const side = sides[seat === own ? 0 : 1];
    const { action, fallback, detail } = await side.bots.runBot({
      game: side.game,
      bot: side.bots.hard,
      situation: situationFor(game, match, seat),
      legal: game.view && legalActions(game, match, seat),
      seed: `${number} ${taken}`,
      timeMs,
      now: () => performance.now(),
    });
    if (fallback !== null) throw new Error(`A bot failed in ${game.id}: ${detail}`);
    match = unwrap(act(game, match, seat, action)).match;
  }
  const { winners } = match.outcome;
  return winners.length === 1 ? Number(winners[0] === own) : 0.5;
}

const folder = makeFolder();
try {
  buildCommit(RELEASE, folder);
  const earlierBots: typeof bots = await import(entryOf(folder, "knockon/bots"));
  const earlierGames: Record<string, Game> = await import(entryOf(folder, "knockon/games"));
  for (const { game, timeMs } of ROWS.filter((row) => row.game.id.includes(flags.only))) {
    const { id } = game;
    const sides = [
      { game, bots },
      { game: earlierGames[id], bots: earlierBots },
    ];
    let points = 0;
    for (let number = 0; number < GAMES; number++) points += await pointsIn(number, sides, timeMs);
    report(`${id}: the share of ${GAMES} matches won at ${timeMs} ms`, points / GAMES, { unit: "", atLeast: TARGET });
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
