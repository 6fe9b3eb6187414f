import { spawnSync } from "node:child_process";
import { findChromium, findFirefox, findPostgres } from "./programs.js";
import { installPackages, npm } from "./set-up.js";

const PROGRAMS = [
  { name: "Chromium", find: findChromium, debian: "chromium", brew: "--cask chromium", tests: "browser" },
  { name: "Firefox", find: findFirefox, debian: "firefox-esr", brew: "--cask firefox", tests: "Firefox" },
  { name: "PostgreSQL", find: findPostgres, debian: "postgresql", brew: "postgresql", tests: "PostgreSQL" },
];

const missing = () => PROGRAMS.filter(({ find }) => !find());

function succeeds([program, ...args], stdio = "inherit") {
  return spawnSync(program, args, { stdio }).status === 0;
}

/** Installs with apt where that needs no password. */
function installPrograms() {
  const asRoot = process.getuid?.() === 0 ? [] : ["sudo", "-n"];
  const apt = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"];
  if (missing().length === 0 || !succeeds([...apt, "--version"], "ignore")) return;
  succeeds([...apt, "update"]);
  for (const { debian } of missing()) succeeds([...apt, "install", "-y", "--no-install-recommends", debian]);
}

function nameWhatIsMissing() {
  for (const { name, debian, brew, tests } of missing()) {
    const command = process.platform === "darwin" ? `brew install ${brew}` : `sudo apt-get install ${debian}`;
    console.error(
      `${name} is missing, so the ${tests} tests ${process.env.CI ? "cannot run" : "are skipped"}. Install it with: ${command}`,
    );
  }
}

installPackages();
installPrograms();
process.on("exit", nameWhatIsMissing);
if (process.env.CI && missing().length > 0) process.exit(1);
npm("run", "--silent", "build");
npm("exec", "--", "vitest", "run", ...process.argv.slice(2));
