// Finds the functions inside a game's rules that take the most time, with V8's sampling profiler.
import { Session } from "node:inspector/promises";

export interface HotFunction {
  readonly name: string;
  /** Of all the time, with the built-in functions that it calls but without those of the game. */
  readonly share: number;
}

const MOST_SHOWN = 8;
const LEAST_SHARE = 0.02;
const INTERVAL_MICROSECONDS = 200;
const ENGINE = new URL("../../", import.meta.url).href;

/** The shipped games are in the engine's folder, but are rules like any other. */
const isEngine = (url: string): boolean => url.startsWith(ENGINE) && !url.startsWith(`${ENGINE}games/`);

export async function hotFunctions(work: () => unknown): Promise<HotFunction[]> {
  const session = new Session();
  session.connect();
  try {
    await session.post("Profiler.enable");
    await session.post("Profiler.setSamplingInterval", { interval: INTERVAL_MICROSECONDS });
    await session.post("Profiler.start");
    await work();
    const { nodes } = (await session.post("Profiler.stop")).profile;
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const hits = new Map<string, number>();
    let total = 0;
    // A function with no name, or one of the runtime's, counts for the nearest named function of the game that called it.
    const pending = [{ node: nodes[0], caller: "" }];
    for (const { node, caller } of pending) {
      const { functionName, url } = node.callFrame;
      const isOwn = functionName !== "" && url !== "" && !url.startsWith("node:");
      const name = isEngine(url) ? "" : isOwn ? functionName : caller;
      total += node.hitCount ?? 0;
      if (name !== "") hits.set(name, (hits.get(name) ?? 0) + (node.hitCount ?? 0));
      for (const id of node.children ?? []) pending.push({ node: byId.get(id) ?? node, caller: name });
    }
    return [...hits]
      .map(([name, count]) => ({ name, share: count / total }))
      .filter(({ share }) => share >= LEAST_SHARE)
      .sort((a, b) => b.share - a.share)
      .slice(0, MOST_SHOWN);
  } finally {
    session.disconnect();
  }
}
