// Builds the client of a replay, from a record, a local match or a match on the server.
import { canSample, KnockonError, type MatchRecord, unwrap } from "knockon";
import { type Departure, type MatchClient, type Occupant, replayHistory, replayRecord } from "knockon/client";
import { openWatched } from "../authored/saved-match.ts";
import { earlierFiles } from "../authored/server-index.ts";
import type { BoardModule } from "../boards/contract.ts";
import { loadScreen, rulesIn, type Screen } from "../boards/load.ts";
import { localMatches } from "../local/saved.ts";
import { matchTokens, server } from "../online/server.ts";
import type { ReviewSource } from "../review/state.tsx";
import { humanize } from "../words.ts";

export interface Replay {
  readonly client: MatchClient;
  readonly board: BoardModule;
  readonly title: string;
  /** Whether it can be seen from every seat, and not only from the one that it opens in. */
  readonly anySeat: boolean;
  readonly review: ReviewSource;
  readonly departures?: readonly Departure[] | undefined;
  readonly cooperativeAt?: readonly number[] | undefined;
}

const NO_SAMPLE = "This game cannot be reviewed: it has secrets, and no sample by which to guess at them.";
const NO_RULES =
  "A review needs the game's rules, which this page does not have. Its author can serve or build it with --public-rules, which also allows hints.";
const NOT_OVER = "A match is reviewed once it is over.";

const occupant = (name: string | null, bot: string | undefined): Occupant => ({
  name,
  bot: bot ?? null,
  present: true,
  fallback: null,
});

/** Throws if the record is damaged, or of rules that this page does not have. */
export async function openRecord(
  record: MatchRecord,
  seats?: readonly Occupant[],
  seat: number | null = null,
  known?: Screen | null,
): Promise<Replay> {
  const exact = known ?? (await loadScreen(record.game, record.version));
  // With the rules of another version, the error can name both.
  const screen = exact.game ? exact : await loadScreen(record.game);
  const game = rulesIn(screen, record.game);
  const client = replayRecord(game, record, { seats, seat: seat ?? (game.view ? 0 : null) });
  const review = canSample(game)
    ? { record, rules: { id: game.id, edition: screen.edition ?? game.version } }
    : { refusal: NO_SAMPLE };
  return { client, board: screen.board, title: game.title ?? game.id, anySeat: true, review };
}

/** A match of this browser's, or else of the server's. One that is still running shows only what its viewer saw. */
export async function openMatch(id: string): Promise<Replay> {
  const saved = localMatches.get(id);
  if (saved) {
    const person = saved.seats.findIndex(({ bot }) => !bot);
    const watched = await openWatched(saved);
    const replay = await openRecord(
      (watched?.saved ?? saved).record,
      saved.seats.map(({ name, bot }) => occupant(name, bot)),
      person < 0 ? null : person,
      watched,
    );
    // Another seat's better action, and its chances, would tell the player what that seat holds.
    const { game, get } = replay.client;
    const keepsSecrets = (game?.view || game?.viewEvent) && !get().history.at(-1)?.situation.outcome;
    return keepsSecrets ? { ...replay, review: { refusal: NOT_OVER } } : replay;
  }
  const token = matchTokens.get(id)?.token;
  const match = unwrap(await server.match(id, token, { legal: false }));
  if (match.status === "waiting")
    throw new KnockonError("not-started", "The match has not begun, so there is nothing to replay.");
  const seats = match.seats.map(({ name, bot }) => occupant(name, bot?.id));
  const screen = await loadScreen(match.game, (await earlierFiles({ match: id })) ?? match.gameVersion);
  const { game, board } = screen;
  const rules = game?.version === match.gameVersion ? game : null;
  const { departures } = match;
  if (rules && match.status === "over")
    return { ...(await openRecord(unwrap(await server.record(id)), seats, match.seat, screen)), departures };
  const client = replayHistory(unwrap(await server.history(id, token)), { game: rules, seats });
  const about = unwrap(await server.games()).find((listed) => listed.id === match.game);
  const title = about?.title ?? humanize(match.game);
  const review = { refusal: rules ? NOT_OVER : NO_RULES };
  return { client, board, title, anySeat: false, review, departures, cooperativeAt: about?.cooperative };
}
