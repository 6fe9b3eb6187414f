import { once } from "node:events";
import { createServer } from "node:http";
import { build } from "esbuild";
import { unwrap } from "knockon";
import { expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { ROOT } from "../support/cli.ts";
import { skipBrowser } from "../support/programs.ts";
import { open, seated, serve, until } from "./support.ts";

async function strangersSite() {
  const entryPoints = ["test/client/fixtures/page.tsx"];
  const built = await build({ absWorkingDir: ROOT, entryPoints, bundle: true, write: false, jsx: "automatic" });
  const site = createServer(({ url }, response) =>
    url === "/page.js"
      ? response.end(built.outputFiles[0].text)
      : response.setHeader("content-type", "text/html").end('<!doctype html><body><script src="/page.js"></script>'),
  ).listen(0, "127.0.0.1");
  await once(site, "listening");
  onTestFinished(() => void site.close());
  return `http://127.0.0.1:${(site.address() as any).port}`;
}

test.skipIf(skipBrowser)("a React app on an allowed origin draws each step, and nothing of a later one", async () => {
  const [origin, forbidden] = [await strangersSite(), await strangersSite()];
  const { url } = await serve(["test/client/fixtures/skirmish.ts", "--db", ":memory:", "--origin", origin]);
  const { id, tokens } = await seated(url, "skirmish");
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const hash = `#${new URLSearchParams({ url, id, token: tokens[1] })}`;
  const say = () => page.evaluate("client.say('hello').then((result) => result.error?.code ?? 'said')");

  await page.goto(`${forbidden}/${hash}`);
  expect(await say()).toBe("unreachable");
  expect(await page.locator("output").count()).toBe(0);

  await page.goto(`${origin}/${hash}`);
  await page.getByText("active=0").waitFor();
  expect(await say()).toBe("said");
  const other = open({ url, id, token: tokens[0] });
  await until(() => other.legalActions().length);
  unwrap(await other.submit({ type: "attack", input: null }));
  await page.getByText("attack destroy blast").waitFor();
  await page.getByRole("button").click();
  await page.getByText("won=1").waitFor();

  expect(await page.evaluate("results")).toEqual(["ok", "not-caught-up"]);
  expect(await page.evaluate("seen")).toEqual([
    "after setup: units=a,b health=10 active= won= legal=0 log=1",
    "before attack: units=a,b health=10 active=0 won= legal=0 log=1",
    "after attack: units=a,b health=10 active= won= legal=0 log=2",
    "before destroy: units=a,b health=10 active= won= legal=0 log=2",
    "after destroy: units=b health=10 active= won= legal=0 log=3",
    "before blast: units=b health=10 active= won= legal=0 log=3",
    "after blast: units=b health=5 active= won= legal=0 log=4",
    "before attack: units=b health=5 active=1 won= legal=0 log=4",
    "after attack: units=b health=5 active= won= legal=0 log=5",
    "before destroy: units=b health=5 active= won= legal=0 log=5",
    "after destroy: units= health=5 active= won= legal=0 log=6",
    "before blast: units= health=5 active= won= legal=0 log=6",
    "after blast: units= health=0 active= won= legal=0 log=7",
  ]);
  expect(await page.locator("aside").textContent()).toBe("");
  expect(errors).toEqual([]);
});
