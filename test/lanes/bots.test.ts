import { act, legalActions, situationFor, start, unwrap } from "knockon";
import { mcts, random, runBot } from "knockon/bots";
import { lanes } from "knockon/games";
import { expect, test } from "vitest";

test("a short search beats random play, from either seat with either deck", async () => {
  let wins = 0;
  for (let game = 0; game < 20; game++) {
    const searcher = game % 2;
    const options = game % 4 < 2 ? {} : { firstDeck: "bastion", secondDeck: "swarm" };
    let { match } = unwrap(start(lanes, { seed: `duel ${game}`, options }));
    while (!match.outcome) {
      const [seat] = match.active;
      const question = { situation: situationFor(lanes, match, seat), legal: legalActions(lanes, match, seat) };
      const bot = seat === searcher ? mcts : random;
      const { action } = await runBot({ game: lanes, bot, ...question, seed: `${game} ${match.turn}`, iterations: 60 });
      match = unwrap(act(lanes, match, seat, action)).match;
    }
    if (match.outcome.winners.includes(searcher)) wins++;
  }
  expect(wins).toBeGreaterThanOrEqual(18);
});
