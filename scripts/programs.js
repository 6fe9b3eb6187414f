import { existsSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

const onPath = (name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));

/** The path of a Chromium to test in, if there is one. KNOCKON_CHROMIUM names another. */
export function findChromium() {
  return [
    process.env.KNOCKON_CHROMIUM ?? "",
    ...["chromium", "chromium-browser", "google-chrome"].flatMap(onPath),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ].find(existsSync);
}

/** The path of a stock Firefox, if there is one. KNOCKON_FIREFOX names another. */
export function findFirefox() {
  return [
    process.env.KNOCKON_FIREFOX ?? "",
    ...["firefox-esr", "firefox"].flatMap(onPath),
    "/Applications/Firefox.app/Contents/MacOS/firefox",
  ].find(existsSync);
}

/** The folder of PostgreSQL's server programs, if there is one. */
export function findPostgres() {
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => b - a) : [];
  const initdb = [...onPath("initdb"), ...versions.map((version) => join(debian, version, "bin/initdb"))].find(
    existsSync,
  );
  return initdb && dirname(realpathSync(initdb));
}
