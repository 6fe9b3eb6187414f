import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run } from "../support/cli.ts";

test.each(["react", "board"])("knockon/%s tells a framework that it is for the client", (entry) => {
  expect(readFileSync(join(ROOT, "dist", entry, "index.js"), "utf8")).toMatch(/^"use client";/);
});

test("a provider and a board's parts render on a server with no warning", async () => {
  const script = `import { createElement as h } from "react"; import { renderToString } from "react-dom/server";
    import { Viewport } from "knockon/board"; import { playLocally } from "knockon/client";
    import { connectFour } from "knockon/games"; import { MatchProvider } from "knockon/react";
    const client = playLocally(connectFour, { seats: [{}, {}] });
    console.log(renderToString(h(MatchProvider, { client, fallback: h(Viewport, { side: 3, focus: [0, 0] }, "Loading") })));
    client.close();`;
  const result = await run(process.execPath, ["--input-type=module", "-e", script]);
  expect(result).toEqual({ code: 0, stderr: "", stdout: expect.stringContaining("Loading") });
});
