import { createRandom } from "knockon";
import type { MatchState, StepsAnswer } from "knockon/client";
import type { BlocksState } from "knockon/games";
import { type Launched, launch, makeMany } from "./server/launch.ts";
import { knockonTable, peerTable, randomGame, type Table } from "./server/tables.ts";
import { ratio, spread } from "./support/race.ts";
import { report } from "./support/report.ts";

const ROUNDS = 5;
const WARM_UPS = 4;

interface Figures {
  readonly perCpuSecond: number;
  /** The same, if making the matches, seating and connecting are counted too. */
  readonly withSetUp: number;
  readonly bytes: number;
}

/** Plays the same random games on either server, all at once. */
async function round(
  server: Launched,
  sit: (url: string) => Promise<Table>,
  matches: number,
  together: boolean,
  seed: number,
): Promise<Figures> {
  const games = Array.from({ length: matches }, (_, place) => randomGame(`${seed} ${place}`));
  const empty = await server.usage();
  const tables = await makeMany(matches, () => sit(server.url));
  const bytes = (): number => tables.reduce((sum, table) => sum + table.bytes(), 0);
  const play = async (table: Table, place: number): Promise<void> => {
    for (const [version, action] of games[place].entries()) await table.play(version, action);
  };
  const before = { ...(await server.usage()), bytes: bytes() };
  if (together) await Promise.all(tables.map(play));
  else for (const [place, table] of tables.entries()) await play(table, place);
  const { cpuMs } = await server.usage();
  const actions = games.flat().length;
  const figures = {
    perCpuSecond: (actions / (cpuMs - before.cpuMs)) * 1000,
    withSetUp: (actions / (cpuMs - empty.cpuMs)) * 1000,
    bytes: (bytes() - before.bytes) / actions,
  };
  for (const table of tables) table.close();
  return figures;
}

/** The bytes for a placement in Blocks that sets off no rule, so that both sizes have the same steps to tell. */
async function blocksBytes(server: Launched, size: number): Promise<number> {
  const random = createRandom("blocks");
  const table = await knockonTable(server.url, "blocks", { size, turns: 100 });
  const path = `${server.url}/api/matches/${table.id}`;
  const sizes: number[] = [];
  for (let version = 0; version < 80; version++) {
    const { view, outcome } = (await (await fetch(path)).json()) as MatchState<BlocksState>;
    if (!view || outcome) break;
    const cell = random.pick([...view.cells.keys()].filter((place) => view.cells[place] === 0));
    const before = table.bytes();
    await table.play(version, { type: "place", input: { tile: view.offer[0], cell } });
    const sent = table.bytes() - before;
    const { steps } = (await (await fetch(`${path}/steps?since=${version}`)).json()) as StepsAnswer;
    if (steps.every(({ type }) => type !== "pattern")) sizes.push(sent);
  }
  table.close();
  return spread(sizes).median;
}

const [ours, peer] = await Promise.all([launch("knockon"), launch("peer")]);

async function race(matches: number, together: boolean): Promise<Record<"ours" | "peer", Figures[]>> {
  const figures = { ours: [] as Figures[], peer: [] as Figures[] };
  for (let seed = together ? -WARM_UPS : 0; seed < ROUNDS; seed++) {
    const pair = [
      await round(ours, knockonTable, matches, together, seed),
      await round(peer, peerTable, matches, together, seed),
    ];
    if (seed < 0) continue;
    figures.ours.push(pair[0]);
    figures.peer.push(pair[1]);
  }
  return figures;
}

const rates = (figures: Figures[]): number[] => figures.map(({ perCpuSecond }) => perCpuSecond);
const sizes = (figures: Figures[]): number[] => figures.map(({ bytes }) => bytes);

const busy = await race(150, true);
report("Actions a CPU-second, 150 matches at once, each durable", spread(rates(busy.ours)), { unit: "" });
report("  the peer, in memory", spread(rates(busy.peer)), { unit: "" });
report("  against the peer", ratio(rates(busy.ours), rates(busy.peer)), { atLeast: 3 });
const whole = (figures: Figures[]): number[] => figures.map(({ withSetUp }) => withSetUp);
report("  counting the lobby and connecting too", ratio(whole(busy.ours), whole(busy.peer)));
const idle = await race(10, false);
report("  with one match at a time, so one disk sync for each action", ratio(rates(idle.ours), rates(idle.peer)));

report("Bytes for a move of Connect Four, both sockets, both ways", spread(sizes(busy.ours)), { unit: " B" });
report("  the peer", spread(sizes(busy.peer)), { unit: " B" });
report("  against the peer", ratio(sizes(busy.ours), sizes(busy.peer)), { atMost: 0.5 });
const [small, large] = [await blocksBytes(ours, 10), await blocksBytes(ours, 50)];
report("Bytes for a plain move of Blocks on 10×10", small, { unit: " B" });
// A cell's number has up to two more digits.
report("  on 50×50, against that", large / small, { atMost: 1.05 });

await Promise.all([ours.stop(), peer.stop()]);
