import { createHash } from "node:crypto";
import {
  type Action,
  type Advanced,
  advance,
  legalActions,
  type Outcome,
  type RecordedAction,
  type Seat,
  situationFor,
  stepsFor,
  unwrap,
  viewFor,
} from "knockon";
import { type Clock, createClock, type LoadedBot, type LoadedGame } from "knockon/bots/node";
import { printSteps } from "knockon/testing";
import { warn } from "../output.ts";
import { printView } from "./print-view.ts";
import { TerminalPlayer } from "./terminal-player.ts";

export interface Table {
  readonly loaded: LoadedGame;
  /** A bot for each seat, or null for the person at the terminal. */
  readonly bots: readonly (LoadedBot | null)[];
  readonly budget: { readonly timeMs: number } | { readonly iterations: number };
  readonly seed: string;
  readonly say: (text: string) => void;
  readonly onAction: () => Promise<void>;
}

/** Plays in the terminal until the match is over or the person quits, adding to `actions` as it goes. */
export async function play(table: Table, opening: Advanced, actions: RecordedAction[]): Promise<Outcome | null> {
  const { loaded, bots, say } = table;
  const { game, source } = loaded;
  const people = bots.flatMap((bot, seat) => (bot ? [] : [seat]));
  // People who share a terminal see each other's actions as spectators do.
  const viewer = people.length === 1 ? people[0] : null;
  const person = people.length > 0 ? new TerminalPlayer() : null;
  const clock = createClock({ workers: 1 });
  let now = opening;
  try {
    while (!now.match.outcome) {
      const { match } = now;
      // In a simultaneous turn a seat may have nothing to do.
      const canAct = (seat: Seat): boolean => match.active.length === 1 || legalActions(game, match, seat).length > 0;
      const seat = match.active.find(canAct) as Seat;
      const bot = bots[seat];
      if (!bot) say(`\n${printView(source, viewFor(game, match, seat))}\n`);
      const action = bot
        ? await think(table, clock, now, seat, actions.length)
        : await person?.choose(seat, legalActions(game, match, seat), say);
      if (!action) return null;
      now = unwrap(advance(game, now, seat, action));
      actions.push({ seat, ...action });
      await table.onAction();
      say(printSteps(stepsFor(game, now.steps, viewer)));
    }
    say(`\n${printView(source, viewFor(game, now.match, viewer))}\n`);
    return now.match.outcome;
  } finally {
    person?.close();
    await clock.close();
  }
}

async function think(
  { loaded, bots, budget, seed }: Table,
  clock: Clock,
  { match }: Advanced,
  seat: Seat,
  version: number,
): Promise<Action> {
  const { action, fallback, detail } = await clock.think({
    game: loaded,
    bot: bots[seat] as LoadedBot,
    situation: situationFor(loaded.game, match, seat),
    legal: loaded.game.view && legalActions(loaded.game, match, seat),
    // A hash, since the match's own seed would tell a bot every secret.
    seed: createHash("sha256").update(`${version} ${seed}`).digest("hex"),
    ...budget,
  });
  if (fallback) warn(`seat ${seat}'s bot fell back (${fallback}): ${detail}`);
  return action;
}
