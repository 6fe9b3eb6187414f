import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { preview } from "vite";
import { BIN, ROOT } from "../../support/cli.ts";

export interface Site {
  url: string;
  close(): Promise<void>;
}

async function launch(args: string[]) {
  const child = spawn(process.execPath, [BIN, "serve", ...args], { cwd: ROOT, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    const hear = (chunk: Buffer) => {
      output += chunk;
      const address = /http:\/\/(127\.0\.0\.1|localhost):\d+/.exec(output);
      if (address) resolve(address[0]);
    };
    child.stdout.on("data", hear);
    child.stderr.on("data", hear);
    void exited.then(() => reject(new Error(`knockon serve ended:\n${output}`)));
  });
  async function kill() {
    child.kill("SIGKILL");
    await exited;
  }
  return { url, kill };
}

/** The built app behind `knockon serve`, on a database of its own. `crash` and `restart` keep the port and the data. */
export async function serveApp(args: string[] = []) {
  const folder = mkdtempSync(join(tmpdir(), "knockon-web-"));
  const settings = ["--db", join(folder, "app.db"), "--rate-limit", "0", "--max-rule-ms", "50000"];
  const on = (port: string) => launch([...settings, ...args, "--port", port]);
  let server = await on("0");
  const { url } = server;
  return {
    url,
    crash: () => server.kill(),
    async restart() {
      server = await on(new URL(url).port);
    },
    async close() {
      await server.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** The built app as plain files, with no Knockon server behind it. */
export async function serveFiles(): Promise<Site> {
  const server = await preview({ configFile: join(ROOT, "vite.config.ts"), preview: { host: "127.0.0.1", port: 0 } });
  return { url: server.resolvedUrls!.local[0].replace(/\/$/, ""), close: () => server.close() };
}
