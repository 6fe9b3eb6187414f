// The first promise. A snapshot here may gain lines; one that loses or changes a line breaks somebody's program.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "knockon/server";
import { expect, test } from "vitest";
import { makeProgram } from "../../src/cli/program.ts";
import { ROOT } from "../support/cli.ts";
import { declarationsOf } from "./declarations.ts";

const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const entries = Object.entries<string>(exports).filter(([, target]) => target.endsWith(".js"));

const commandsUnder = (command, path: string) => [
  { path, command },
  ...command.commands.flatMap((child) => commandsUnder(child, `${path} ${child.name()}`)),
];
const commands = commandsUnder(makeProgram(), "knockon");

test("the entry points", async () => {
  await expect(`${Object.keys(exports).sort().join("\n")}\n`).toMatchFileSnapshot("surface/entries.txt");
});

test.each(entries)("the exports, types and messages of %s", async (entry, target) => {
  const text = declarationsOf(join(ROOT, target.replace(/\.js$/, ".d.ts")));
  expect(text).not.toMatch(/[:<,|=] ?any\b/);
  await expect(text).toMatchFileSnapshot(`surface/${entry.replace(".", "knockon").replaceAll("/", "-")}.txt`);
});

test("the commands and their flags", async () => {
  const lines = commands.flatMap(({ path, command }) => [
    [
      path,
      ...command.registeredArguments.map((it) => `${it.name()}${it.variadic ? "…" : ""}${it.required ? "" : "?"}`),
    ].join(" "),
    ...command.options.map(
      ({ flags, envVar, mandatory }) => `${path} ${flags}${envVar ? ` $${envVar}` : ""}${mandatory ? " required" : ""}`,
    ),
  ]);
  await expect(`${lines.sort().join("\n")}\n`).toMatchFileSnapshot("surface/commands.txt");
});

test.each(commands)("$path --help has an example", ({ command, path }) => {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  expect(help).toMatch(new RegExp(`Example:\\n.*${path}`));
});

test("the routes", async () => {
  const app = await createServer({ games: ["connect-four"], db: ":memory:" });
  const { paths } = (await app.inject("/api/openapi.json")).json();
  await app.close();
  const lines = Object.entries<any>(paths).flatMap(([path, methods]) =>
    Object.entries<any>(methods).map(([method, { parameters = [], responses }]) =>
      [
        method.toUpperCase(),
        path,
        ...parameters.filter((it) => it.in === "query").map(({ name }) => `?${name}`),
        ...Object.keys(responses),
      ].join(" "),
    ),
  );
  await expect(`${lines.sort().join("\n")}\n`).toMatchFileSnapshot("surface/routes.txt");
});
