import { type ActionOf, act, legalActions, type Match, situationFor, start, unwrap } from "knockon";
import { type Budget, mcts, runBot } from "knockon/bots";
import type { ConnectFourState } from "knockon/games";
import { connectFour, peerGame, requirePeer } from "./support/peer.ts";
import { race, ratio, spread } from "./support/race.ts";
import { report } from "./support/report.ts";

const GAMES = 40;
const TIME_MS = 100;
const OUR_ITERATIONS = 10_000;
const PEER_ITERATIONS = 40;

interface PeerBot {
  iterationCounter: number;
  backpropagate(node: unknown, result: unknown): void;
  play(state: unknown, player: string): Promise<{ action: { payload: { args: number[] } } }>;
}

const { MCTSBot } = requirePeer("boardgame.io/ai") as { MCTSBot: new (settings: object) => PeerBot };
const { InitializeGame, CreateGameReducer } = requirePeer("boardgame.io/internal") as {
  InitializeGame(settings: object): unknown;
  CreateGameReducer(settings: object): (state: unknown, action: object) => unknown;
};

const now = (): number => performance.now();
const reduce = CreateGameReducer({ game: peerGame });
const opening = unwrap(start(connectFour, { seed: "mcts" })).match;
const peerOpening = InitializeGame({ game: peerGame, numPlayers: 2 });

function peerBot(seed: number, iterations: number): PeerBot {
  return new MCTSBot({ game: peerGame, enumerate: peerGame.ai.enumerate, seed, iterations, playoutDepth: 50 });
}

async function ours(
  match: Match<ConnectFourState>,
  seed: string,
  budget: Budget,
): Promise<ActionOf<typeof connectFour>> {
  const [seat] = match.active;
  const situation = situationFor(connectFour, match, seat);
  const legal = legalActions(connectFour, match, seat);
  const decision = await runBot({ game: connectFour, bot: mcts, situation, legal, seed, now, ...budget });
  if (decision.fallback) throw new Error(decision.detail);
  return decision.action;
}

/** The peer's bot has no time limit of its own, so this tells it that it is done once the time has passed. */
async function theirs(state: unknown, seat: number, seed: number): Promise<{ payload: { args: number[] } }> {
  const bot = peerBot(seed, Number.MAX_SAFE_INTEGER);
  const backpropagate = bot.backpropagate.bind(bot);
  const end = now() + TIME_MS;
  bot.backpropagate = (node, result) => {
    backpropagate(node, result);
    if (now() >= end) bot.iterationCounter = Number.MAX_SAFE_INTEGER;
  };
  return (await bot.play(state, String(seat))).action;
}

/** Plays one match in both engines at once, and says whether our bot won it. */
async function duel(number: number): Promise<boolean> {
  const ourSeat = number % 2;
  let match = opening;
  let state = peerOpening;
  while (!match.outcome) {
    const [seat] = match.active;
    const column =
      seat === ourSeat
        ? (await ours(match, `${number} ${match.turn}`, { timeMs: TIME_MS })).input
        : (await theirs(state, seat, number * 100 + match.turn)).payload.args[0];
    match = unwrap(act(connectFour, match, seat, { type: "drop", input: column })).match;
    state = reduce(state, { type: "MAKE_MOVE", payload: { type: "drop", args: [column], playerID: String(seat) } });
    if (String((state as { G: ConnectFourState }).G.cells) !== String(match.state.cells)) {
      throw new Error("The two engines' boards differ.");
    }
  }
  return match.outcome.winners.includes(ourSeat);
}

// Both search the empty board, which neither can solve, so each runs all of its iterations.
let seed = 0;
const rates = await race(
  {
    ours: () => ours(opening, String(seed++), { iterations: OUR_ITERATIONS }).then(() => OUR_ITERATIONS),
    peer: () =>
      peerBot(seed++, PEER_ITERATIONS)
        .play(peerOpening, "0")
        .then(() => PEER_ITERATIONS),
  },
  { ms: 400 },
);
report("mcts on Connect Four", spread(rates.ours), { unit: " iterations/s" });
report("boardgame.io's MCTS bot", spread(rates.peer), { unit: " iterations/s" });
report("mcts iterations, against the peer's", ratio(rates.ours, rates.peer), { atLeast: 300 });

let wins = 0;
for (let number = 0; number < GAMES; number++) if (await duel(number)) wins++;
report(`mcts wins against the peer, ${GAMES} games at ${TIME_MS} ms a move`, (100 * wins) / GAMES, {
  unit: "%",
  atLeast: 95,
});
