// Copies the shipped games' models into the build. No module imports them, so the compiler leaves them behind.
import { cpSync, existsSync, readdirSync } from "node:fs";

const inGames = (root, path = "") => new URL(`../${root}/games/${path}`, import.meta.url);

for (const game of readdirSync(inGames("src"))) {
  const model = `${game}/model.json`;
  if (existsSync(inGames("src", model))) cpSync(inGames("src", model), inGames("dist", model));
}
