// Plays and times the ordinary matches of the mixed load. It has a process to itself: on one thread with the spectators
// and the other players, it would count the time that they take to read their messages as the server's.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { makeMany } from "./launch.ts";
import { clock, now, PACE_MS, peopleAt, type Table, WIDE } from "./people.ts";

/** When an action was due, and when it was acknowledged. */
export type Sample = [due: number, done: number];

const { twoPeople } = peopleAt(process.argv[2]);
const matches = Number(process.argv[3]);
const samples: Sample[] = [];
let running = true;

async function playOrdinary({ seats }: Table, offsetMs: number): Promise<void> {
  for (let version = 0, due = Math.ceil(now() / PACE_MS) * PACE_MS + offsetMs; running; version++, due += PACE_MS) {
    await sleep(Math.max(0, due - now()));
    // Rows filled in this order hold no line of four.
    const input = [0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11][version % 12] ^ (2 * (Math.floor(version / 12) % 2));
    await seats[version % 2].act(version, { type: "drop", input });
    samples.push([due, now()]);
  }
}

process.on("disconnect", () => process.exit());
const playing: Promise<void>[] = [];
await makeMany(matches, async (place) => {
  playing.push(playOrdinary(await twoPeople({ ...WIDE, clock }), (place / matches) * PACE_MS));
});
process.send?.("playing");
await once(process, "message");
running = false;
await Promise.all(playing);
process.send?.(samples);
