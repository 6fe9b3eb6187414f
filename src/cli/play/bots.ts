import { createHash } from "node:crypto";
import { type Action, createRandom, type Match, type Seat, simulate } from "knockon";
import { type AnytimeQuota, anytimeQuota, botQuestion } from "knockon/bots";
import { type Clock, createClock, type LoadedBot } from "knockon/bots/node";
import { checkAction, compiledOf } from "../../core/internal.ts";
import { warn } from "../output.ts";
import type { PlaySetup } from "./setup.ts";

/** The seats that bots play. */
export class Bots {
  readonly clock: Clock = createClock({ workers: 1 });
  readonly quota: AnytimeQuota;
  private readonly setup: PlaySetup;

  constructor(setup: PlaySetup) {
    this.setup = setup;
    this.quota = anytimeQuota(setup.loaded.game);
  }

  /** Null if the bot declines, or has nothing that it could play. */
  async choose(match: Match, seat: Seat, version: number): Promise<Action | null> {
    const { loaded, bots, budget } = this.setup;
    const { game } = loaded;
    // A hash, since the match's own seed would tell a bot every secret.
    const seed = createHash("sha256").update(`${version} ${this.setup.seed}`).digest("hex");
    const question = botQuestion(game, match, seat, { seed, anytime: this.quota.allows(seat) });
    if (!question) return null;
    const bot = bots[seat] as LoadedBot;
    const { action, declined, fallback, detail } = await this.clock.think({
      game: loaded,
      bot,
      ...question,
      ...budget,
    });
    if (fallback) warn(`seat ${seat}'s bot fell back (${fallback}): ${detail}`);
    // A bot checks its action on a sample, so a `refuse` that reads a secret may still refuse it.
    if (!declined && checkAction(compiledOf(game), match, seat, action).ok) return action;
    if (match.active.includes(seat)) return simulate(game, match).randomAction(createRandom(seed), seat);
    this.quota.declined(seat);
    return null;
  }
}
