import { chromium } from "playwright-core";
import { chromiumPath } from "./programs.ts";

export function launchBrowser() {
  if (!chromiumPath) throw new Error("Chromium is missing. Run npm test, or set KNOCKON_CHROMIUM.");
  return chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });
}
