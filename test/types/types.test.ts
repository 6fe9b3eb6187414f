import { expect, test } from "vitest";
import { run } from "../support/cli.ts";

test("types are inferred with no casts, and a misspelt action, event or input does not compile", async () => {
  expect(await run("npx", ["tsc", "-p", "test/types"])).toMatchObject({ code: 0, stdout: "" });
});
