// Reads the model of a shipped game. A model is an asset and not a module, so that no bundler inlines its megabytes:
// Vite and webpack copy the file behind `new URL("./model.json", import.meta.url)`, and others leave it out.
// biome-ignore-all lint/style/noRestrictedGlobals: no rule calls this, only a bot before it thinks.

/** Less than a clock allows for loading, so that a download which hangs leaves the bot to play without its model. */
const DOWNLOAD_MS = 20_000;

export async function readModelFile(url: URL): Promise<unknown> {
  if (url.protocol === "file:")
    return JSON.parse(await process.getBuiltinModule("node:fs/promises").readFile(url, "utf8"));
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
  if (!response.ok) throw new Error(`${url} gave the status ${response.status}.`);
  return response.json();
}
