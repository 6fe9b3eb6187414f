// One match in the terminal. Seats act one at a time, even where the rules let several act at once: after each action
// the seats that may act out of turn get their chance, people first, and then the first active seat acts.

import {
  type Advanced,
  advance,
  createRandom,
  KnockonError,
  type Match,
  openActions,
  type RecordedAction,
  stepsFor,
  unwrap,
  viewFor,
} from "knockon";
import { printSteps } from "knockon/testing";
import { isAnytime } from "../../core/internal.ts";
import { Bots } from "./bots.ts";
import { People } from "./people.ts";
import { printView } from "./print-view.ts";
import type { PlaySetup } from "./setup.ts";

/** Plays until the match is over or the person quits, adding to `actions` as it goes. Gives the last match. */
export async function play(setup: PlaySetup, opening: Advanced, actions: RecordedAction[]): Promise<Match> {
  const { loaded, bots, say } = setup;
  const { game, source } = loaded;
  const people = bots.flatMap((bot, seat) => (bot ? [] : [seat]));
  // People who share a terminal see each other's actions as spectators do.
  const viewer = people.length === 1 ? people[0] : null;
  const person = people.length > 0 ? new People(setup) : null;
  const thinker = new Bots(setup);
  let now = opening;

  async function nextAction(match: Match): Promise<RecordedAction | "quit"> {
    const last = actions.at(-1);
    const others = createRandom(`${actions.length} ${setup.seed}`).shuffle(
      [...bots.keys()].filter((seat) => bots[seat]),
    );
    // A person who has just acted out of turn lets the others answer that first.
    const ready = people.filter((seat) => last?.seat !== seat || !isAnytime(game, last.type));
    const outOfTurn = [...ready, ...others].filter((seat) => !match.active.includes(seat));
    for (const seat of [...outOfTurn, ...match.active]) {
      if (openActions(game, match, seat).length === 0) continue;
      const action = await (bots[seat] ? thinker.choose(match, seat, actions.length) : person?.choose(match, seat));
      if (action) return action === "quit" ? action : { seat, ...action };
    }
    throw new KnockonError(
      "stuck",
      `Seat ${match.active[0]}'s bot has nothing that it could play. Give the form for text a "suggest".`,
    );
  }

  try {
    while (!now.match.outcome) {
      const next = await nextAction(now.match);
      if (next === "quit") return now.match;
      const { seat, ...action } = next;
      const result = advance(game, now, seat, action);
      if (!result.ok && result.error.code === "no-undo") {
        say(result.error.message);
        continue;
      }
      now = unwrap(result);
      actions.push(next);
      thinker.quota.note(seat, action);
      await setup.onAction();
      say(printSteps(stepsFor(game, now.steps, viewer)));
    }
    say(`\n${printView(source, viewFor(game, now.match, viewer))}\n`);
    return now.match;
  } finally {
    person?.terminal.close();
    await thinker.clock.close();
  }
}
