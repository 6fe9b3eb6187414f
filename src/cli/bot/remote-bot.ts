// `knockon bot`: takes a seat on a server through the ordinary client, and plays it with a bot in a local worker.
import { KnockonError, type Seat, unwrap } from "knockon";
import { createClock, type LoadedGame, loadBot, loadGame } from "knockon/bots/node";
import { connect, createLobby, type MatchInfo } from "knockon/client";
import { WebSocket } from "ws";
import { quote } from "../../core/internal.ts";
import { shippedGames } from "../../node/load-game.ts";
import { printable } from "../../text/printable.ts";
import { printJson, showProgress, warn } from "../output.ts";
import { playSeat } from "./play-seat.ts";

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

export async function playRemotely(link: string, flags: RemoteBotFlags): Promise<void> {
  const { url, id } = parseLink(link, flags.server);
  const lobby = createLobby(url);
  const info = unwrap(await lobby.match(id, flags.token, { legal: false }));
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
    const summary = await playSeat(client, seat, { clock, ...players }, flags).finally(client.close);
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
