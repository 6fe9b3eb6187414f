import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { arena, train } from "knockon/lab";

// `arena GAMES` plays quick games, and `train MINUTES` trains. Each prints the process's peak memory in megabytes.
const [command, size] = process.argv.slice(2);
const game = "connect-four";
if (command === "arena") await arena({ game, bots: ["random", "random"], iterations: 1, games: +size, workers: 1 });
else {
  const folder = mkdtempSync(join(tmpdir(), "knockon-"));
  await train({ game, minutes: +size, out: join(folder, "model.json"), workers: 2 });
  rmSync(folder, { recursive: true });
}
console.log(process.resourceUsage().maxRSS / 1024);
