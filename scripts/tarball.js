// Packs this checkout as knockon.tgz, which every package manager installs with no script to run and no flag to allow.
import { resolve } from "node:path";
import { installPackages, npm } from "./set-up.js";

installPackages();
npm("run", "--silent", "build");
const { packKnockon } = await import("../dist/cli/author/own-package.js");
await packKnockon("knockon.tgz");
console.log(`In your project, run: npm install ${JSON.stringify(resolve("knockon.tgz"))}`);
