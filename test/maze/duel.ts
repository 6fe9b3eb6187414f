import { act, legalActions, situationFor, start, unwrap } from "knockon";
import { runBot } from "knockon/bots";
import { maze } from "knockon/games";

/** Plays a whole match in this thread. No bot may fall back. */
export async function playMatch(bots, seed, { iterations = 400, options = {} } = {}) {
  let { match } = unwrap(start(maze, { seats: bots.length, seed, options }));
  const actions: unknown[] = [];
  while (!match.outcome) {
    const [seat] = match.active;
    const { action, fallback, detail } = await runBot({
      game: maze,
      bot: bots[seat],
      situation: situationFor(maze, match, seat),
      legal: legalActions(maze, match, seat),
      seed: `${seed} bot ${actions.length}`,
      iterations,
    });
    if (fallback) throw new Error(detail);
    actions.push(action);
    match = unwrap(act(maze, match, seat, action)).match;
  }
  return { match, actions };
}

/** The share of the points that `bot` takes from `rival`, each board being played from both seats. */
export async function duel(bot, rival, boards, settings = {}) {
  let points = 0;
  for (let board = 0; board < boards; board++) {
    for (const seat of [0, 1]) {
      const { match } = await playMatch(seat === 0 ? [bot, rival] : [rival, bot], `duel ${board}`, settings);
      const { winners } = match.outcome;
      points += winners.length === 0 ? 0.5 : Number(winners[0] === seat);
    }
  }
  return points / (2 * boards);
}
