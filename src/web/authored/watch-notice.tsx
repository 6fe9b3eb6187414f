import { type ReactNode, useEffect, useState } from "react";
import { locate, messageOf, note, onNote, type PageNote } from "./mistakes.ts";
import { fetchIndex, firstIndex, type ScreenIndex } from "./server-index.ts";
import "./watch-notice.css";

// It polls instead of holding a stream open: a browser has six connections to a host, and authors open a tab per seat.
const ASK_EVERY_MS = 700;

const NEWS_MS = 8000;

/** Under `knockon serve --watch`: loads the page again after a save, and shows where a mistake is. */
export function WatchNotice(): ReactNode {
  const [watch, setWatch] = useState<ScreenIndex["watch"]>(null);
  const [noted, setNoted] = useState<PageNote>({});

  useEffect(() => {
    const control = new AbortController();
    const { signal } = control;
    const show = async (error: unknown): Promise<void> => note({ mistake: (await locate(error)) ?? messageOf(error) });
    let timer: ReturnType<typeof setTimeout>;
    onNote((given) => {
      setNoted((before) => ({ ...before, ...given }));
      if (!given.news) return;
      clearTimeout(timer);
      timer = setTimeout(() => setNoted(({ news, ...rest }) => rest), NEWS_MS);
    }, signal);
    void firstIndex().then(async (index) => {
      const mark = index?.watch?.mark;
      if (!mark) return;
      addEventListener("error", ({ error }) => error && show(error), { signal });
      addEventListener("unhandledrejection", ({ reason }) => show(reason), { signal });
      for (let now: ScreenIndex | null = index; !signal.aborted; now = await fetchIndex()) {
        if (now && now.watch?.mark !== mark) return location.reload();
        if (now) setWatch(now.watch);
        await new Promise((wake) => setTimeout(wake, ASK_EVERY_MS));
      }
    });
    return () => control.abort();
  }, []);

  if (!watch) return null;
  const mistake = watch.mistake ?? noted.mistake;
  const news = noted.news ?? watch.news;
  if (mistake) {
    return (
      <p className="watch-notice notice bad" role="alert">
        <samp>{mistake}</samp>
        <br />
        Mend it and save, and this page will carry on.
      </p>
    );
  }
  return news ? (
    <p className="watch-notice notice warn" role="status">
      {news}
    </p>
  ) : null;
}
