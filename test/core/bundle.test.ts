import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.ts";

async function bundle(names: string) {
  const stdin = { contents: `export { ${names} } from "knockon";`, resolveDir: ROOT };
  const { outputFiles, metafile } = await build({ stdin, bundle: true, format: "esm", write: false, metafile: true });
  const [{ inputs }] = Object.values(metafile.outputs);
  return { code: outputFiles[0].text, files: Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0) };
}

test("a program that only plays a game loads no guesses, samples, undo, prompts or log of misses", async () => {
  const { files } = await bundle("rulebook, start, legalActions, act, viewFor, stepsFor, simulate");
  expect(files.filter((file) => /secrets|walk-list|advance|prompt|misses|traits/.test(file))).toEqual([
    "dist/core/secrets/view.js",
  ]);
});

test("in a bundle that has situationFor, a seat sees what its answer leads to", async () => {
  const { code } = await bundle("rulebook, start, situationFor, imagine, createRandom");
  const { rulebook, start, situationFor, imagine, createRandom } = await import(
    `data:text/javascript,${encodeURIComponent(code)}`
  );
  const rules = rulebook();
  const bid = rules.choice({ choices: () => [1, 2] });
  const auction = rules.script({
    *run(flow) {
      const price = yield* flow.ask(bid, 0);
      yield* flow.step("Pay", (state) => (state.paid = price));
    },
  });
  const game = rules.game({
    id: "auction",
    version: 1,
    seats: { min: 1, max: 1 },
    setup: () => ({ paid: 0 }),
    actions: { bid, wait: rules.action({ apply() {} }) },
    scripts: { auction },
    triggers: [rules.trigger({ id: "open", on: "matchStarted", effect: (_s, _e, _r, ctx) => ctx.run(auction) })],
    view: (state) => state,
    sample: (view) => view,
  });
  const world = imagine(game, situationFor(game, start(game, { seed: "" }).value.match, 0), createRandom(""));
  world.apply({ type: "bid", input: 2 });
  expect(world.match.state.paid).toBe(2);
});
