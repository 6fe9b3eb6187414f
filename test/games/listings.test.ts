// Bots, menus and stored choices by index depend on the order of the legal actions, so each is held to a plain listing.
import { act, createRandom, type Game, legalActions, start, unwrap } from "knockon";
import { blocks, maze } from "knockon/games";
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
