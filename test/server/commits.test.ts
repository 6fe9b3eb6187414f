import { expect, onTestFinished, test } from "vitest";
import { newMatchRow } from "../../src/server/lobby/matches.ts";
import { Commits } from "../../src/server/store/commits.ts";
import { openDatabase } from "../../src/server/store/database.ts";
import { insertMatch, readActions } from "../../src/server/store/queries.ts";
import { onBothDatabases, sql } from "./support/harness.ts";

const newMatch = () =>
  newMatchRow({ game: "counter", game_version: 1, seats: 2, options: "{}", clock: null, private: 0 }, "host");

async function open(name: string) {
  const db = await openDatabase(name, () => {});
  onTestFinished(() => db.close());
  return db;
}

const commit = ({ id, serial }, version: number, action: string) => ({
  id,
  row: { match_serial: serial, version, seat: 0, action, key: null, fallback: null, at: 1 },
  revision: 0,
  deadline: null,
  botNode: null,
  ending: null,
  also: null,
});

onBothDatabases((fresh) => {
  test("in one commit, the actions whose matches have changed elsewhere lose, and the rest land", async () => {
    const name = await fresh();
    const [db, other] = [await open(name), await open(name)];
    const matches = await Promise.all([...Array(6)].map(() => db.write((trx) => insertMatch(trx, newMatch(), []))));
    const [plain, taken, passed, revised, behind, gone] = matches;
    const elsewhere = new Commits(other);
    for (const [match, version] of [
      [taken, 1],
      [passed, 1],
      [passed, 2],
    ]) {
      expect(await elsewhere.add(commit(match, version, "theirs"))).toBe(true);
    }
    await sql(name, `update knockon_matches set revision = 1 where id = '${revised.id}'`);
    await sql(name, `delete from knockon_matches where id = '${gone.id}'`);

    const commits = new Commits(db);
    const won = await Promise.all(matches.map((match) => commits.add(commit(match, match === behind ? 2 : 1, "ours"))));
    expect(won).toEqual(matches.map((match) => match === plain));
    const logs = await Promise.all(matches.map(({ id }) => db.read((queries) => readActions(queries, id, 0, 9))));
    expect(logs.map((log) => log.map(({ action }) => action))).toEqual([
      ["ours"],
      ["theirs"],
      ["theirs", "theirs"],
      [],
      [],
      [],
    ]);
  });

  test("a write that fails halfway leaves nothing, and spares those that came with it", async () => {
    const name = await fresh();
    const commits = new Commits(await open(name));
    const [first, broken, last] = [newMatch(), newMatch(), newMatch()];
    const seat = { match_id: broken.id, seat: 0, name: "Twice" };
    const results = await Promise.allSettled(
      [first, broken, last].map((match) =>
        commits.writeShared((trx) => insertMatch(trx, match, match === broken ? [seat, seat] : [])),
      ),
    );
    expect(results).toMatchObject([{ value: first }, { reason: { code: "unavailable" } }, { value: last }]);
    const stored = await sql(name, "select id from knockon_matches");
    expect(stored.map(({ id }) => id).sort()).toEqual([first.id, last.id].sort());
    expect(await sql(name, "select * from knockon_seats")).toEqual([]);
  });
});
