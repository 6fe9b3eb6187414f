#!/usr/bin/env node
// Plain, old syntax: this file must run far enough on any Node to say that it is too old.
const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`knockon: Node 20.19 or later is needed, and this is ${process.versions.node}.`);
  process.exit(2);
}
import("../dist/cli/main.js");
