import { act, createRandom, type Game, legalActions, simulate, start, unwrap } from "knockon";
import * as shipped from "knockon/games";
import { connectFour, type PeerState, type PlainContext, peerGame, plainRules, requirePeer } from "./support/peer.ts";
import { race, ratio, spread } from "./support/race.ts";
import { report } from "./support/report.ts";

const random = createRandom("bench");
const opening = unwrap(start(connectFour, { seed: "bench" })).match;
const rules = await plainRules("plain");
const BATCH = 200;

// Each contestant plays whole games at random, listing the legal moves each time, and counts moves.

function withNoEngine(): number {
  let moves = 0;
  for (let i = 0; i < BATCH; i++) {
    const state = { ...opening.state, cells: opening.state.cells.slice(), heights: opening.state.heights.slice() };
    const table = new PlainTable();
    while (!table.over) {
      const columns = rules.choices(state);
      rules.apply(state, columns[random.int(columns.length)], table);
      moves++;
    }
  }
  return moves;
}

/** The least that the rules need around them: whose turn it is, and whether the game is over. */
class PlainTable implements PlainContext {
  seat = 0;
  turn = 1;
  over = false;
  emit(): void {}
  endTurn(): void {
    this.seat = 1 - this.seat;
    this.turn++;
  }
  endGame(): void {
    this.over = true;
  }
}

function throughSimulate(): number {
  let moves = 0;
  for (let i = 0; i < BATCH; i++) {
    const simulation = simulate(connectFour, opening);
    while (!simulation.match.outcome) {
      const actions = simulation.legalActions();
      simulation.apply(actions[random.int(actions.length)]);
      moves++;
    }
  }
  return moves;
}

function throughAct(): number {
  let moves = 0;
  for (let i = 0; i < BATCH / 10; i++) {
    for (let match = opening; !match.outcome; moves++) {
      const [seat] = match.active;
      match = unwrap(act(connectFour, match, seat, random.pick(legalActions(connectFour, match, seat)))).match;
    }
  }
  return moves;
}

interface PeerMatch {
  G: PeerState;
  ctx: { currentPlayer: string; gameover?: unknown };
}

// The peer's reducer alone, as its own bots call it: its quickest way to make a move.
const { CreateGameReducer, InitializeGame } = requirePeer("boardgame.io/internal");
const reduce: (match: PeerMatch, action: object) => PeerMatch = CreateGameReducer({ game: peerGame });
const peerOpening: PeerMatch = InitializeGame({ game: peerGame, numPlayers: 2 });

function throughPeer(): number {
  let moves = 0;
  for (let match = peerOpening; !match.ctx.gameover; moves++) {
    const { args } = random.pick(peerGame.ai.enumerate(match.G));
    match = reduce(match, { type: "MAKE_MOVE", payload: { type: "drop", args, playerID: match.ctx.currentPlayer } });
  }
  return moves;
}

// The way that an app makes a move with the peer, without a server.
const peerClient = requirePeer("boardgame.io/client").Client({ game: peerGame, numPlayers: 2, debug: false });

function throughPeerClient(): number {
  let moves = 0;
  peerClient.reset();
  for (let match: PeerMatch = peerClient.getState(); !match.ctx.gameover; match = peerClient.getState(), moves++) {
    peerClient.moves.drop(random.pick(peerGame.ai.enumerate(match.G)).args[0]);
  }
  return moves;
}

async function compare(when: string): Promise<void> {
  const contestants = {
    plain: withNoEngine,
    simulate: throughSimulate,
    act: throughAct,
    peer: throughPeer,
    client: throughPeerClient,
  };
  // Many rounds, since a shared machine's speed can change within one.
  const rates = await race(contestants, { rounds: 21 });
  report(`simulate ÷ peer, ${when}`, ratio(rates.simulate, rates.peer), { atLeast: 300 });
  report(`simulate ÷ the rules with no engine, ${when}`, ratio(rates.simulate, rates.plain), { atLeast: 0.5 });
  report(`act ÷ peer, ${when}`, ratio(rates.act, rates.peer), { atLeast: 60 });
  report("  act ÷ the peer's Client", ratio(rates.act, rates.client));
  for (const name of ["simulate", "act", "peer"] as const)
    report(`  ${name}`, spread(rates[name]), { unit: " moves/s" });
}

/** Plays a game through both paths, and reports its playouts. */
async function measure(game: Game): Promise<void> {
  const first = unwrap(start(game, { seats: Math.min(2, game.seats.max), seed: "bench" })).match;
  for (let i = 0; i < 10; i++) {
    for (let match = first; !match.outcome; ) {
      const [seat] = match.active;
      match = unwrap(act(game, match, seat, random.pick(legalActions(game, match, seat)))).match;
    }
  }
  let playouts = 0;
  let actions = 0;
  const playout = (): number => {
    const simulation = simulate(game, first);
    for (; !simulation.match.outcome; actions++) simulation.apply(simulation.randomAction(random));
    playouts++;
    return 1;
  };
  // V8 takes a few seconds to compile all the rules of a large game.
  const rates = await race({ playout }, { rounds: 11, warmMs: 4000 });
  report(`${game.id}, ${Math.round(actions / playouts)} actions each`, spread(rates.playout), { unit: " playouts/s" });
}

await compare("alone");
for (const game of Object.values<unknown>(shipped))
  if (game instanceof Object && "setup" in game) await measure(game as Game);
await compare("after all four games");
