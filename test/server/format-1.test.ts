import { copyFileSync, readFileSync } from "node:fs";
import { replay, unwrap } from "knockon";
import { loadGame } from "knockon/bots/node";
import { expect, test } from "vitest";
import { onPostgres, serve, sql, sqliteFile } from "./support/harness.ts";

// Made by scripts/server-fixture.js. If this fails, a change has broken the databases that users have.
const fixture = (end: string) => new URL(`fixtures/format-1.${end}`, import.meta.url);
const matches = JSON.parse(readFileSync(fixture("json"), "utf8"));

const GAMES = ["blocks", "connect-four", "lanes", "maze"];

test.each(GAMES)("a format-1 database opens, and %s plays on", async (name) => {
  const db = sqliteFile();
  copyFileSync(fixture("sqlite"), db);
  await expectToPlayOn(db, name);
});

onPostgres((postgres) => {
  test("the same matches open from a dump of release 1.0's schema, and a new match can be added", async () => {
    const db = await postgres().createDatabase();
    await sql(db, readFileSync(fixture("postgres.sql"), "utf8"));
    for (const name of GAMES) await expectToPlayOn(db, name);
    await (await serve(db)).table("counter");
  });
});

async function expectToPlayOn(db: string, name: string) {
  const server = await serve(db, { games: undefined });
  const [over, live] = matches.filter(({ game }) => game === name);
  expect([over.status, live.status]).toEqual(["over", "playing"]);
  for (const { id, tokens, version, status, outcome, views } of [over, live]) {
    for (const [seat, token] of tokens.entries()) {
      expect(await server.state(id, token)).toMatchObject({ version, status, outcome, view: views[seat] });
    }
    expect((await server.ok(`GET /matches/${id}/chat`)).chat).toMatchObject([{ name: "First", text: "Good luck" }]);
  }
  const record = await server.ok(`GET /matches/${over.id}/record`);
  expect(unwrap(replay((await loadGame(name)).game, record)).match.outcome).toEqual(over.outcome);

  const token = live.tokens[(await server.state(live.id)).active[0]];
  const [action] = (await server.state(live.id, token)).legalActions;
  expect((await server.act(live.id, token, live.version, action)).body.version).toBe(live.version + 1);
  await server.app.close();
}
