import { setTimeout as sleep } from "node:timers/promises";
import { RESIGN } from "knockon";
import { launch, makeMany } from "./server/launch.ts";
import { knockonTable, randomGame, type Table } from "./server/tables.ts";
import { report } from "./support/report.ts";

// Each of the two processes needs over 10,000 open files: see `ulimit -Hn`.
const MATCHES = 5000;
const MB = 2 ** 20;

/** No game of Connect Four is over before its seventh action, so all stay live through both phases. */
const PACED_ACTIONS = 3;
const FLAT_OUT_ACTIONS = 3;
const PACE_MS = 2500;

const server = await launch("knockon");

async function metric(name: string): Promise<number> {
  const text = await (await fetch(`${server.url}/metrics`)).text();
  return Number(text.split(`\nknockon_${name} `)[1].split("\n")[0]);
}

/** Every match takes `count` actions. With a pace, a delay counts from when the action was due, however late it left. */
async function phase(name: string, tables: Table[], first: number, count: number, paceMs: number): Promise<void> {
  const games = tables.map((_, place) => randomGame(`${place}`));
  const delays: number[] = [];
  const began = performance.now();
  await Promise.all(
    tables.map(async (table, place) => {
      for (let i = 0; i < count; i++) {
        const due = paceMs > 0 ? began + (i + place / tables.length) * paceMs : performance.now();
        if (due > performance.now()) await sleep(due - performance.now());
        await table.play(first + i, games[place][first + i]);
        delays.push(performance.now() - due);
      }
    }),
  );
  report(`${name}: actions a second`, (delays.length / (performance.now() - began)) * 1000, { unit: "" });
  delays.sort((a, b) => a - b);
  report("  delay until both seats have the action, median", delays[delays.length >> 1], { unit: " ms" });
  report("  99th percentile", delays[Math.floor(delays.length * 0.99)], { unit: " ms" });
}

/** Ends the matches, and gives the server's heap once it has let go of them. */
async function finish(tables: Table[], version: number): Promise<number> {
  await Promise.all(tables.map((table) => table.play(version, RESIGN)));
  for (const table of tables) table.close();
  for (let tries = 0; tries < 100 && (await metric("matches_in_memory")) > 0; tries++) await sleep(100);
  return (await server.usage(true)).heapUsed;
}

const tables = await makeMany(MATCHES, () => knockonTable(server.url));
report("Live matches on one node", await metric("matches_in_memory"), { unit: "", atLeast: MATCHES });
report("Sockets", await metric("sockets"), { unit: "", atLeast: 2 * MATCHES });
await phase(`Each acts every ${PACE_MS / 1000} s`, tables, 0, PACED_ACTIONS, PACE_MS);
await phase("All act at once, without a pause", tables, PACED_ACTIONS, FLAT_OUT_ACTIONS, 0);
report("The server's peak resident memory", (await server.usage()).peakRss / MB, { unit: " MB", atMost: 950 });

const before = await finish(tables, PACED_ACTIONS + FLAT_OUT_ACTIONS);
const MORE = 2000;
const after = await finish(await makeMany(MORE, () => knockonTable(server.url)), 0);
report("Its heap once they have finished", before / MB, { unit: " MB" });
// A live match takes several kilobytes. What is allowed here is the noise of the measurement.
report(`  growth for each of ${MORE} more finished matches`, (after - before) / MORE, { unit: " B", atMost: 250 });
await server.stop();
