// Serves each author's "screen" to the app: the bundle of a game's board or looks and, under `--watch` or
// `--public-rules`, its rules. A page that has the rules can play locally, so the game's model is served too.
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import type {} from "@fastify/rate-limit";
import type {} from "@fastify/swagger";
import type { FastifyInstance } from "fastify";
import type { Game, MatchRecord } from "knockon";
import type { Bundle } from "../../node/bundle.ts";
import { sourceOf } from "../../node/place.ts";

/** What a page is told under `--watch`. It loads itself again when the mark changes. */
export interface WatchStatus {
  readonly mark: string;
  readonly mistake: string | null;
  readonly news: string | null;
  /** By a game's id, a name that changes with its rules. */
  readonly rules: Readonly<Record<string, string>>;
}

/** What a server tells only under `--watch`. */
export interface Watching {
  status(): WatchStatus;
  /** By the name of each set of rules that has been served, the last screen that went with it. */
  readonly byRules: ReadonlyMap<string, Bundle>;
  /** The name of the rules that a finished match ended under, if they have been replaced. */
  rulesOfMatch(id: string): string | undefined;
  /** The record of a match, live or not. */
  record(id: string): Promise<MatchRecord>;
  placeOfRule(message: string): string;
}

/** The bundle of one version of a game. */
export interface ServedScreen {
  readonly game: Pick<Game, "id" | "version">;
  readonly bundle: Bundle;
  readonly model: ServedModel | null;
}

export interface ServedModel {
  /** Changes with the text. */
  readonly name: string;
  readonly text: string;
}

export async function servedModelOf(game: Game): Promise<ServedModel | null> {
  // A bot that needs a model which cannot be loaded gives the warning.
  const json = await (async () => game.model?.())().catch(() => null);
  if (json == null) return null;
  const text = JSON.stringify(json);
  return { name: hashOf(text), text };
}

const FOR_GOOD = "public, max-age=31536000, immutable";

/** Serves authors' bundles to the app. Its functions are called afresh for each request. */
export function serveScreens(app: FastifyInstance, screens: () => readonly ServedScreen[], watching?: Watching): void {
  const options = { logLevel: "warn", schema: { hide: true }, config: { rateLimit: false } } as const;
  const named = (name: string): Bundle | undefined =>
    [...screens().map(({ bundle }) => bundle), ...(watching?.byRules.values() ?? [])].find(
      (one) => nameOf(one) === name,
    );

  app.get("/screens/index.json", options, (_request, reply) => {
    const index = { screens: indexOf(screens()), watch: watching?.status() ?? null };
    return reply.header("cache-control", "no-store").send(index);
  });

  app.get<{ Params: { file: string } }>("/screens/:file", { schema: options.schema }, (request, reply) => {
    const [name, ending] = request.params.file.split(".");
    const model = screens().find((screen) => screen.model?.name === name)?.model;
    if (model) return reply.header("cache-control", FOR_GOOD).type("application/json").send(model.text);
    const bundle = named(name);
    if (!bundle) return reply.code(404).send({ error: { code: "not-found", message: "There is no such screen." } });
    return reply
      .header("cache-control", FOR_GOOD)
      .type(`text/${ending === "css" ? "css" : "javascript"}; charset=utf-8`)
      .send(ending === "css" ? bundle.style : bundle.script);
  });

  if (!watching) return;
  type Asked = { Querystring: Readonly<Record<string, unknown>> };

  app.get<Asked>("/screens/earlier", options, async ({ query }) => {
    const bundle = watching.byRules.get(String(query.rules ?? watching.rulesOfMatch(String(query.match))));
    return { files: bundle ? filesOf(bundle) : null };
  });

  app.get<Asked>("/screens/record", options, async ({ query }) => ({
    record: await watching.record(String(query.match)).catch(() => null),
  }));

  app.get<Asked>("/screens/place", options, async ({ query }) => {
    const frames = [...String(query.frames).matchAll(/(\w+)\.js:(\d{1,9}):(\d{1,9})/g)].slice(0, 10);
    const places = frames.map(([, name, line, column]) => placeIn(named(name), Number(line), Number(column)));
    return { place: places.find(Boolean) ?? (watching.placeOfRule(String(query.message)).slice(0, -2) || null) };
  });
}

/** For each game's id, the addresses of its highest version's files, and under `versions` those of every version. */
function indexOf(screens: readonly ServedScreen[]): object {
  const index = new Map<string, { versions: object }>();
  for (const { game, bundle, model } of screens.toSorted((a, b) => a.game.version - b.game.version)) {
    const files = { ...filesOf(bundle), ...(model && { model: `/screens/${model.name}.json` }) };
    index.set(game.id, { ...files, versions: { ...index.get(game.id)?.versions, [game.version]: files } });
  }
  return Object.fromEntries(index);
}

function filesOf(bundle: Bundle): { script: string; style: string | null } {
  const path = `/screens/${nameOf(bundle)}`;
  return { script: `${path}.js`, style: bundle.style ? `${path}.css` : null };
}

export const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

const names = new WeakMap<Bundle, string>();

/** A name that changes with the content, so that browsers may keep it for good, and all nodes agree on it. */
export function nameOf(bundle: Bundle): string {
  const name = names.get(bundle) ?? hashOf(bundle.script + bundle.style);
  names.set(bundle, name);
  return name;
}

/** The author's own file and line behind a place in a bundle, by its source map. */
function placeIn(bundle: Bundle | undefined, line: number, column: number): string | null {
  const source = bundle && sourceOf(bundle.script, line, column);
  return source && bundle.files.includes(resolve(source.file)) ? `${source.file}:${source.line}` : null;
}
