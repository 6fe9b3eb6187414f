// What the guard against looping and crashing rules costs: the same games on a server with it and on one without.
import { type Launched, launch, makeMany } from "./server/launch.ts";
import { knockonTable, randomGame, type Table } from "./server/tables.ts";
import { ratio } from "./support/race.ts";
import { report } from "./support/report.ts";

const ROUNDS = 9;
const WARM_UPS = 4;

async function perCpuSecond(server: Launched, matches: number, together: boolean, seed: number): Promise<number> {
  const games = Array.from({ length: matches }, (_, place) => randomGame(`${seed} ${place}`));
  const tables = await makeMany(matches, () => knockonTable(server.url));
  const play = async (table: Table, place: number): Promise<void> => {
    for (const [version, action] of games[place].entries()) await table.play(version, action);
  };
  const before = await server.usage();
  if (together) await Promise.all(tables.map(play));
  else for (const [place, table] of tables.entries()) await play(table, place);
  const { cpuMs } = await server.usage();
  for (const table of tables) table.close();
  return (games.flat().length / (cpuMs - before.cpuMs)) * 1000;
}

const servers = await Promise.all([launch("knockon"), launch("unguarded")]);

async function race(matches: number, together: boolean): Promise<[number[], number[]]> {
  const rates: [number[], number[]] = [[], []];
  for (let seed = -WARM_UPS; seed < ROUNDS; seed++) {
    for (const side of seed % 2 === 0 ? [0, 1] : [1, 0]) {
      const rate = await perCpuSecond(servers[side], matches, together, seed);
      if (seed >= 0) rates[side].push(rate);
    }
  }
  return rates;
}

report("Actions a CPU-second with the guard ÷ without, 150 matches at once", ratio(...(await race(150, true))), {
  atLeast: 0.9,
});
report("  with one match at a time, so one timer for each action", ratio(...(await race(10, false))));

await Promise.all(servers.map((server) => server.stop()));
