// Measures one row of compare.ts in a process of its own, and prints each round's rates as JSON.
import { race } from "./race.ts";
import type { contestantFor, Work } from "./workloads.ts";

export interface Side {
  readonly root: string;
  readonly work: Work;
}

async function load({ root, work }: Side, instance: string): ReturnType<typeof contestantFor> {
  const workloads = await import(new URL(`workloads.js?${instance}`, import.meta.url).href);
  return workloads.contestantFor(root, work);
}

const [first, second]: Side[] = JSON.parse(process.argv[2]);
const contestants = { first: await load(first, "first"), second: await load(second, "second") };
// V8 takes a few seconds to compile all the rules of a large game.
console.log(JSON.stringify(await race(contestants, { rounds: 11, ms: 150, warmMs: 3000, byCpu: true })));
