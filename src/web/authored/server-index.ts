export interface ScreenFiles {
  readonly script: string;
  readonly style: string | null;
  /** The game's trained model, if it has one. */
  readonly model?: string;
}

/** What the server says of its authors' games. The app carries an empty one, for servers that have none. */
export interface ScreenIndex {
  /** By a game's id: the files of its highest version, and those of each version. */
  readonly screens: Readonly<
    Record<string, ScreenFiles & { readonly versions: Readonly<Record<number, ScreenFiles>> }>
  >;
  /** Only under `--watch`. The mark changes with each reload. */
  readonly watch: {
    readonly mark: string;
    readonly mistake: string | null;
    readonly news: string | null;
    /** By a game's id, a name that changes with its rules. */
    readonly rules: Readonly<Record<string, string>>;
  } | null;
}

export const fetchIndex = (): Promise<ScreenIndex | null> =>
  fetch("/screens/index.json", { cache: "no-store" })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);

let first: ScreenIndex | null = null;
let loading: Promise<ScreenIndex | null> | null = null;

/** The index as it was when this page first got it. */
export async function firstIndex(): Promise<ScreenIndex | null> {
  if (first) return first;
  loading ??= fetchIndex();
  first = await loading;
  loading = null;
  return first;
}

/** The answer of one of the routes that a server has only under `--watch`. Any other server is not asked. */
export async function askWatcher<Answer>(route: string, query: Record<string, string>): Promise<Partial<Answer>> {
  if (!(await firstIndex())?.watch) return {};
  return fetch(`/screens/${route}?${new URLSearchParams(query)}`, { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => ({}));
}

/** Under `--watch`: the files of the rules that a match ended under, if a save has replaced those. */
export const earlierFiles = async (query: { match: string } | { rules: string }): Promise<ScreenFiles | undefined> =>
  (await askWatcher<{ files: ScreenFiles | null }>("earlier", query)).files ?? undefined;

/** A version of a game, or the files of a screen that `earlierFiles` gave. */
export type Edition = number | ScreenFiles;

/** The files of one version of a game, or of its highest. Null if the server does not serve that from a file. */
export async function screenFiles(id: string, version?: Edition): Promise<ScreenFiles | null> {
  if (typeof version === "object") return version;
  const filesIn = (index: ScreenIndex | null): ScreenFiles | undefined => {
    const entry = index && Object.hasOwn(index.screens, id) ? index.screens[id] : undefined;
    return version === undefined ? entry : entry?.versions?.[version];
  };
  const index = await firstIndex();
  if (!index || !Object.hasOwn(index.screens, id)) return null;
  // The version may have been deployed since this page was loaded.
  return filesIn(index) ?? filesIn(await fetchIndex()) ?? null;
}
