import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, type Rolldown } from "vite";
import { requirePeer } from "./support/peer.ts";
import { report } from "./support/report.ts";

/** Kilobytes of a module bundled for the browser, minified and gzipped. */
async function gzipped(source: string): Promise<number> {
  const { output } = (await build({
    configFile: false,
    logLevel: "silent",
    plugins: [
      {
        name: "entry",
        resolveId: (id) => (id === "entry" ? "\0entry" : null),
        load: (id) => (id === "\0entry" ? source : null),
      },
    ],
    build: { write: false, target: "es2023", rolldownOptions: { input: "entry", preserveEntrySignatures: "strict" } },
  })) as Rolldown.RolldownOutput;
  return gzipSync(output.map((chunk) => ("code" in chunk ? chunk.code : "")).join(""), { level: 9 }).length / 1000;
}

const from = (names: string, entry: string): string =>
  `export ${names} from ${JSON.stringify(fileURLToPath(import.meta.resolve(entry)))};`;
const CONTRACT = "{ rulebook, start, legalActions, act, viewFor, stepsFor, simulate }";
const ONLINE = "{ connect, createLobby, createPlayer }";
const fromPeer = (names: string, file: string): string =>
  `export ${names} from ${JSON.stringify(requirePeer.resolve(`boardgame.io/dist/esm/${file}.js`))};`;
const unit = " kB";

report("core, to write and run a game", await gzipped(from(CONTRACT, "knockon")), { unit, atMost: 14 });
report("core, every export", await gzipped(from("*", "knockon")), { unit });
report("core and client, every export", await gzipped(from("*", "knockon") + from("*", "knockon/client")), { unit });
report("a game with the online client", await gzipped(from(CONTRACT, "knockon") + from(ONLINE, "knockon/client")), {
  unit,
});
report("the online client with its player", await gzipped(from(ONLINE, "knockon/client")), { unit, atMost: 10 });
report(
  "the peer's online client",
  await gzipped(fromPeer("{ Client }", "client") + fromPeer("{ SocketIO }", "multiplayer")),
  { unit },
);
