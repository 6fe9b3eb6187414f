// `knockon bot`: takes a seat on a server through the ordinary client, and plays it with a bot in a local worker.
import { randomUUID } from "node:crypto";
import { KnockonError, type Outcome, type Seat, unwrap } from "knockon";
import { type Clock, createClock, type LoadedBot, type LoadedGame, loadBot, loadGame } from "knockon/bots/node";
import { type ClientState, connect, createLobby, type MatchClient, type MatchInfo } from "knockon/client";
import { WebSocket } from "ws";
import { quote } from "../../core/internal.ts";
import { shippedGames } from "../../node/load-game.ts";
import { botShare, isNewDecision } from "../../protocol/decisions.ts";
import { printable } from "../../text/printable.ts";
import { printJson, showProgress, warn } from "../output.ts";

export interface RemoteBotFlags {
  bot: string;
  game?: string;
  server?: string;
  name?: string;
  seat?: number;
  token?: string;
  time: number;
  iterations?: number;
  minTime: number;
  json?: boolean;
}

interface Players {
  readonly game: LoadedGame;
  readonly bot: LoadedBot;
}

interface Summary {
  readonly outcome: Outcome;
  readonly actions: number;
  readonly fallbacks: number;
}

/** The time that is kept back from the match's clock, for the action to reach the server. */
const TRAVEL_MS = 200;
/** Refusals after which there is simply a new decision to make, or none. */
const TRANSIENT = ["stale", "not-active", "match-over", "unconfirmed", "rate-limited"];

export async function playRemotely(link: string, flags: RemoteBotFlags): Promise<void> {
  const { url, id } = parseLink(link, flags.server);
  const lobby = createLobby(url);
  const info = unwrap(await lobby.match(id, flags.token));
  if (flags.token && info.seat === null) throw new KnockonError("bad-token", "That token is not a seat's.");
  const game = await rulesOf(info, flags.game);
  const players = { game, bot: await loadBot(flags.bot, game.game, info.seats.length) };
  const clock = createClock({ workers: 1 });
  try {
    // Taking the last seat starts the match's clock, so the worker is made ready first.
    await clock.warm(players);
    const { seat, token } = flags.token
      ? { seat: info.seat as Seat, token: flags.token }
      : unwrap(await lobby.join(id, flags.name ?? players.bot.bot.id, flags.seat));
    const client = connect({ url, id, token, game: game.game, WebSocket });
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.once(signal, async () => {
        const now = await createLobby(url, { timeoutMs: 3000 }).match(id);
        const left =
          now.ok && now.value.status === "waiting" && !flags.token && (await lobby.leave(id, token, seat)).ok;
        warn(left ? "Stopped, and the seat is free again." : `Stopped. To go on in this seat, add --token=${token}`);
        process.exit(0);
      });
    }
    warn(`${players.bot.bot.id} has seat ${seat} in match ${id} of ${info.game}.`);
    const summary = await playSeat(client, clock, players, flags).finally(client.close);
    showProgress("");
    const { winners } = summary.outcome;
    const verdict = winners.length === 0 ? "drew" : winners.includes(seat) ? "won" : "lost";
    if (flags.json) printJson({ id, seat, ...summary });
    else
      console.log(printable(`Seat ${seat} ${verdict}. Actions: ${summary.actions}. Fallbacks: ${summary.fallbacks}.`));
  } finally {
    await clock.close();
  }
}

function parseLink(link: string, server: string | undefined): { url: string; id: string } {
  const parts = /^(https?:\/\/.+?)(?:\/api)?\/match(?:es)?\/([^/?#]+)/i.exec(link.trim());
  const url = server?.trim() ?? parts?.[1];
  if (url && /^https?:\/\//i.test(url) && URL.canParse(url)) return { url, id: parts?.[2] ?? link.trim() };
  const problem = server
    ? `--server must begin with http:// or https://, not ${quote(server)}`
    : `${quote(link)} is not a match's link`;
  throw new KnockonError("bad-link", `${problem}. Give http://HOST/match/ID, or an id and --server http://HOST.`);
}

async function rulesOf(info: MatchInfo, name: string | undefined): Promise<LoadedGame> {
  // The game's id comes from the server, so it is never used as a path.
  const source = name ?? (await shippedGames()).find(({ id }) => id === info.game)?.id;
  if (!source)
    throw new KnockonError("unknown-game", `The match is of ${quote(info.game)}. Name its file with --game.`);
  const loaded = await loadGame(source);
  const { id, version } = loaded.game;
  if (id === info.game && version === info.gameVersion) return loaded;
  throw new KnockonError(
    id === info.game ? "wrong-version" : "wrong-game",
    `The match is of ${info.game} version ${info.gameVersion}, and the rules here are ${id} version ${version}.`,
  );
}

/** The most time that one action may take of the match's clock. */
function timeLimit({ clocks, info, seat }: ClientState): number {
  const own = clocks?.[seat as Seat];
  if (!own) return Number.POSITIVE_INFINITY;
  const left = own.leftMs - (Date.now() - (own.since ?? Date.now()));
  return Math.max(1, Math.floor(botShare(info?.clock, left - TRAVEL_MS)));
}

function playSeat(client: MatchClient, clock: Clock, players: Players, flags: RemoteBotFlags): Promise<Summary> {
  return new Promise((resolve, reject) => {
    let thinking: { since: unknown; control: AbortController } | null = null;
    let actions = 0;
    let fallbacks = 0;

    async function decide(state: ClientState, signal: AbortSignal): Promise<void> {
      const most = timeLimit(state);
      const decision = await clock.think({
        ...players,
        situation: state.history[state.history.length - 1].situation,
        legal: players.game.game.view && client.legalActions(),
        seed: randomUUID(),
        timeMs: Math.min(flags.time, most),
        minMs: Math.min(flags.minTime, most),
        iterations: flags.iterations,
        signal,
      });
      if (decision.fallback) {
        fallbacks++;
        warn(`The bot fell back (${decision.fallback}). ${decision.detail ?? ""}`);
      }
      const result = await client.submit(decision.action);
      if (result.ok) actions++;
      else if (!TRANSIENT.includes(result.error.code) && client.get().history === state.history) unwrap(result);
      else await new Promise((wake) => setTimeout(wake, TRAVEL_MS));
      if (thinking?.control.signal === signal) thinking = null;
      onChange();
    }

    function onChange(): void {
      const state = client.get();
      const situation = state.history.at(-1)?.situation;
      if (state.error) reject(new KnockonError(state.error.code, state.error.message));
      showProgress(`${state.connection}, ${state.status}, ${actions} actions`);
      if (state.pending) return;
      // The action that ended the match is counted once its promise has settled.
      const outcome = situation?.outcome;
      if (outcome) setImmediate(() => resolve({ outcome, actions, fallbacks }));
      // With secrets, the list of actions may come from the server a moment after the turn does.
      const due =
        situation?.active.includes(state.seat as Seat) && (!players.game.game.view || client.legalActions().length > 0);
      const since = state.history.findLast(
        ({ situation, steps }, i, all) =>
          i === 0 || isNewDecision(all[i - 1].situation, situation, state.seat as Seat, steps[0]?.seat),
      );
      if (due && since === thinking?.since) return;
      thinking?.control.abort();
      thinking = null;
      if (!due) return;
      const control = new AbortController();
      thinking = { since, control };
      decide(state, control.signal).catch((error) => error === control.signal.reason || reject(error));
    }

    client.subscribe(onChange);
  });
}
