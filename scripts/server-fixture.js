// Writes test/server/fixtures/format-1.*: a database with a finished and a live match of each shipped game.
// Every later release must open it, so it is not to be made again once format 1 has been released.
import { rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createRandom } from "knockon";
import { createServer } from "knockon/server";
import Libsql from "libsql";

const base = fileURLToPath(new URL("../test/server/fixtures/format-1", import.meta.url));
const LIVE_ACTIONS = 6;
const OPTIONS = { maze: { rounds: 30 }, blocks: { turns: 10 } };

const remove = (...ends) => {
  for (const end of ends) rmSync(base + end, { force: true });
};
remove(".sqlite", ".tmp", ".tmp-wal", ".tmp-shm");
const app = await createServer({ db: `${base}.tmp`, app: false, limits: { rateLimit: 0 } });
const random = createRandom("fixture");

async function call(url, token, body) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const answer = await app.inject({ method: body ? "POST" : "GET", url: `/api${url}`, headers, body });
  if (answer.statusCode >= 400) throw new Error(answer.body);
  return answer.json();
}

async function play(game, actions) {
  const { id } = await call("/matches", null, { game, seats: 2, options: OPTIONS[game] });
  const path = `/matches/${id}`;
  const tokens = [];
  for (const name of ["First", "Second"]) tokens.push((await call(`${path}/seats`, null, { name })).token);
  await call(`${path}/chat`, tokens[0], { text: "Good luck" });
  for (let version = 0; ; version++) {
    const { active, status, outcome } = await call(path);
    if (status === "over" || version === actions) {
      const views = await Promise.all(tokens.map(async (token) => (await call(path, token)).view));
      return { game, id, tokens, version, status, outcome, views };
    }
    const token = tokens[active[0]];
    const action = random.pick((await call(path, token)).legalActions);
    await call(`${path}/actions`, token, { version, action, key: `key-${version}` });
  }
}

const matches = [];
for (const { id } of await call("/games"))
  matches.push(await play(id, Number.POSITIVE_INFINITY), await play(id, LIVE_ACTIONS));
await app.close();
new Libsql(`${base}.tmp`).prepare("vacuum into ?").run([`${base}.sqlite`]);
remove(".tmp", ".tmp-wal", ".tmp-shm");
writeFileSync(`${base}.json`, `[\n${matches.map((match) => JSON.stringify(match)).join(",\n")}\n]\n`);
