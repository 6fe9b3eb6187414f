/** What the server says of its authors' games. The app carries an empty one, for servers that have none. */
export interface ScreenIndex {
  readonly screens: Readonly<Record<string, { readonly script: string; readonly style: string | null }>>;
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
