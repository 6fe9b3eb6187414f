// What the guard against looping and crashing rules costs: the same games on a server with it and on one without.
import type { Action } from "knockon";
import { type Launched, launch, makeMany } from "./server/launch.ts";
import { knockonTable, randomGame, type Table } from "./server/tables.ts";
import { ratio, type Spread } from "./support/race.ts";
import { report } from "./support/report.ts";

const ROUNDS = 15;
const WARM_UPS = 4;

const servers = await Promise.all([launch("knockon"), launch("unguarded")]);

async function perCpuSecond(server: Launched, tables: Table[], games: Action[][], together: boolean): Promise<number> {
  const play = async (table: Table, place: number): Promise<void> => {
    for (const [version, action] of games[place].entries()) await table.play(version, action);
  };
  const before = await server.usage();
  if (together) await Promise.all(tables.map(play));
  else for (const [place, table] of tables.entries()) await play(table, place);
  const { cpuMs } = await server.usage();
  return (games.flat().length / (cpuMs - before.cpuMs)) * 1000;
}

async function race(matches: number, together: boolean): Promise<Spread> {
  const rates: [number[], number[]] = [[], []];
  for (let seed = -WARM_UPS; seed < ROUNDS; seed++) {
    const games = Array.from({ length: matches }, (_, place) => randomGame(`${seed} ${place}`));
    // Both are seated first, so that the machine's speed has little time to drift between the two measurements.
    const tables = await Promise.all(servers.map(({ url }) => makeMany(matches, () => knockonTable(url))));
    for (const side of seed % 2 === 0 ? [0, 1] : [1, 0]) {
      const rate = await perCpuSecond(servers[side], tables[side], games, together);
      if (seed >= 0) rates[side].push(rate);
    }
    for (const table of tables.flat()) table.close();
  }
  return ratio(...rates);
}

report("Actions a CPU-second with the guard ÷ without, 150 matches at once", await race(150, true), { atLeast: 0.9 });
report("  with one match at a time, so one timer for each action", await race(10, false), { atLeast: 0.9 });

await Promise.all(servers.map((server) => server.stop()));
