import { installPackages, npm } from "./set-up.js";

installPackages();
npm("run", "--silent", "build");
// The server runs in this process, so that a signal meant for it arrives.
process.argv.splice(2, 0, "serve");
await import("../bin/knockon.js");
