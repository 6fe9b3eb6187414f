interface ScreenFiles {
  readonly script: string;
  readonly style: string | null;
}

/** What the server says of its authors' games. The app carries an empty one, for servers that have none. */
export interface ScreenIndex {
  /** By a game's id: the files of its highest version, and those of each version. */
  readonly screens: Readonly<
    Record<string, ScreenFiles & { readonly versions: Readonly<Record<number, ScreenFiles>> }>
  >;
  /** Only under `--watch`. The mark changes with each reload. */
  readonly watch: { readonly mark: string; readonly mistake: string | null; readonly news: string | null } | null;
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

/** The files of one version of a game, or of its highest. Null if the server does not serve that from a file. */
export async function screenFiles(id: string, version?: number): Promise<ScreenFiles | null> {
  const filesIn = (index: ScreenIndex | null): ScreenFiles | undefined => {
    const entry = index && Object.hasOwn(index.screens, id) ? index.screens[id] : undefined;
    return version === undefined ? entry : entry?.versions?.[version];
  };
  const index = await firstIndex();
  if (!index || !Object.hasOwn(index.screens, id)) return null;
  // The version may have been deployed since this page was loaded.
  return filesIn(index) ?? filesIn(await fetchIndex()) ?? null;
}
