// Bots, menus and stored choices by index depend on the order of the legal actions, so each is held to a plain listing.
import { act, createRandom, type Game, legalActions, simulate, start, unwrap } from "knockon";
import { blocks, LANES_CARDS, lanes, maze } from "knockon/games";
import { expect, test } from "vitest";

const range = (length: number) => Array.from({ length }, (_, i) => i);

function listBlocks({ cells, offer }) {
  const empty = range(cells.length).filter((cell) => cells[cell] === 0);
  const filled = range(cells.length).filter((cell) => cells[cell] !== 0);
  return [
    ...[...new Set(offer)].flatMap((tile) => empty.map((cell) => ({ type: "place", input: { tile, cell } }))),
    ...filled.flatMap((from) => empty.map((to) => ({ type: "move", input: { from, to } }))),
  ];
}

const CLOCKWISE = ["│─", "└┌┐┘", "├┬┤┴", "┼"];
// North, east, south and west: the way to the neighbour, and the tiles that open that way.
const WAYS = [
  [-1, 0, "│└┘├┤┴┼"],
  [0, 1, "─└┌├┬┴┼"],
  [1, 0, "│┌┐├┬┤┼"],
  [0, -1, "─┐┘┬┤┴┼"],
] as const;

function listMaze({ size, tiles, spare, forbidden, shifted, pawns, mover }) {
  if (shifted) {
    const found = [pawns[mover]];
    for (const [row, column] of found)
      for (const [way, [down, across, open]] of WAYS.entries()) {
        const next = [row + down, column + across];
        if (next.some((n) => n < 0 || n >= size) || found.some((cell) => `${cell}` === `${next}`)) continue;
        const back = WAYS[way ^ 2][2];
        if (open.includes(tiles[row * size + column]) && back.includes(tiles[next[0] * size + next[1]]))
          found.push(next);
      }
    return found.map((input) => ({ type: "move", input }));
  }
  const ring = CLOCKWISE.find((shapes) => shapes.includes(spare)) as string;
  const turns = range(ring.length).map((i) => ring[(ring.indexOf(spare) + i) % ring.length]);
  return range(size)
    .filter((line) => line % 2 === 1)
    .flatMap((line) => [
      [0, line],
      [size - 1, line],
      [line, 0],
      [line, size - 1],
    ])
    .filter((insert) => `${insert}` !== `${forbidden}`)
    .flatMap((insert) => turns.map((tile) => ({ type: "shift", input: { insert, tile } })));
}

const LANES = [0, 1, 2];

function listLanes({ drones, mines, hands, ships }, seat) {
  const hasRoom = (owner, lane) => drones.filter((drone) => drone.owner === owner && drone.lane === lane).length < 4;
  const beside = ({ owner, lane: from }) => LANES.filter((lane) => Math.abs(lane - from) === 1 && hasRoom(owner, lane));
  const [own, enemies] = [seat, 1 - seat].map((owner) => drones.filter((drone) => drone.owner === owner));
  const ready = own.filter((drone) => drone.ready);
  const cards = [...new Set<string>(hands[seat])].filter((card) => LANES_CARDS[card].cost <= ships[seat].energy);
  const aimsOf = ({ kind, aim, delay, effects: [first] = [] as never }) => {
    const inLanes = (test) => LANES.filter(test).map((lane) => ({ lane }));
    if (kind === "drone") return [];
    if (kind === "mine") return inLanes((lane) => !mines.some((mine) => mine.owner === seat && mine.lane === lane));
    if (aim === "friend" || aim === "enemy")
      return (aim === "friend" ? own : enemies).map(({ id }) => ({ target: id }));
    if (aim === "enemyAndNextLane") return enemies.flatMap((it) => beside(it).map((lane) => ({ target: it.id, lane })));
    if (aim === "lane" && first.do === "launch") return inLanes((lane) => hasRoom(seat, lane));
    if (aim === "lane") return inLanes((lane) => delay || enemies.some((drone) => drone.lane === lane));
    const isInVain = first.do === "draw" ? hands[seat].length >= 10 : first.to === "friends" && own.length === 0;
    return isInVain ? [] : [{}];
  };
  const inputs = {
    deploy: cards
      .filter((card) => LANES_CARDS[card].kind === "drone")
      .flatMap((card) => LANES.filter((lane) => hasRoom(seat, lane)).map((lane) => ({ card, lane }))),
    play: cards.flatMap((card) => aimsOf(LANES_CARDS[card]).map((aim) => ({ card, ...aim }))),
    move: ready.flatMap((drone) => beside(drone).map((lane) => ({ drone: drone.id, lane }))),
    attack: ready.flatMap(({ id, lane }) =>
      ["ship", ...enemies.filter((it) => it.lane === lane).map((it) => it.id)].map((target) => ({ drone: id, target })),
    ),
    pass: [null],
  };
  return Object.entries(inputs).flatMap(([type, list]) => list.map((input) => ({ type, input })));
}

test("Lanes lists the same actions as a plain listing, up to a field with every lane full", () => {
  const random = createRandom("lanes");
  let most = 0;
  for (let game = 0; game < 20; game++) {
    const options = { secondDeck: game % 2 ? "swarm" : "bastion" } as const;
    const world = simulate(lanes, unwrap(start(lanes, { seed: `${game}`, options })).match);
    while (!world.match.outcome) {
      const { state, choice, active } = world.match;
      const legal = world.legalActions();
      if (!choice) expect(JSON.stringify(legal)).toBe(JSON.stringify(listLanes(state, active[0])));
      most = Math.max(most, state.drones.length);
      // Seats that never attack fill the field.
      world.apply(random.pick(game % 4 === 1 ? legal.filter(({ type }) => type !== "attack") : legal));
    }
  }
  expect(most).toBe(24);
});

test.each<[string, Game, object, (state) => object[]]>([
  ["Blocks", blocks, { size: 6 }, listBlocks],
  ["a small Blocks", blocks, { size: 4 }, listBlocks],
  ["the maze", maze, { size: 7, rounds: 25 }, listMaze],
  ["a small maze", maze, { size: 3, rounds: 10 }, listMaze],
])("the forms of %s list the same actions, in the same order and with the same keys", (name, game, options, list) => {
  const random = createRandom(name);
  let { match } = unwrap(start(game, { seats: 2, seed: name, options }));
  while (!match.outcome) {
    const legal = legalActions(game, match, match.current);
    expect(JSON.stringify(legal)).toBe(JSON.stringify(list(match.state)));
    match = unwrap(act(game, match, match.current, random.pick(legal))).match;
  }
  expect(match.turn).toBeGreaterThan(4);
});
