import { readFileSync } from "node:fs";
import { join } from "node:path";
import { satisfies } from "semver";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.ts";

test("no locked package refuses the oldest Node that Knockon runs on", () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));
  const ranges = Object.entries<any>(packages).flatMap(([name, { engines }]) =>
    engines?.node ? [[name, engines.node]] : [],
  );
  expect(ranges.length).toBeGreaterThan(50);
  expect(ranges.filter(([, range]) => !satisfies("20.19.0", range))).toEqual([]);
});
