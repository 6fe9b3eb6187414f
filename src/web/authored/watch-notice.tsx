import { type ReactNode, useEffect, useState } from "react";
import { fetchIndex, firstIndex, type ScreenIndex } from "./server-index.ts";
import "./watch-notice.css";

// It polls instead of holding a stream open: a browser has six connections to a host, and authors open a tab per seat.
const ASK_EVERY_MS = 700;

/** Under `knockon serve --watch`: loads the page again after a save, and shows where a mistake is. */
export function WatchNotice(): ReactNode {
  const [watch, setWatch] = useState<ScreenIndex["watch"]>(null);
  const [thrown, setThrown] = useState<string | null>(null);

  useEffect(() => {
    const control = new AbortController();
    const { signal } = control;
    const show = async (error: unknown): Promise<void> => setThrown(await locate(error));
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

  const mistake = watch?.mistake ?? thrown;
  if (mistake) {
    return (
      <p className="watch-notice notice bad" role="alert">
        <samp>{mistake}</samp>
        <br />
        Mend it and save, and this page will carry on.
      </p>
    );
  }
  return watch?.news ? (
    <p className="watch-notice notice warn" role="status">
      {watch.news}
    </p>
  ) : null;
}

/** An error of the page's, led by its place in the author's own files if it has one. */
async function locate(error: unknown): Promise<string> {
  const { message = String(error), stack = "" } = error instanceof Error ? error : {};
  const frames = stack.match(/\/screens\/[\w-]+\.js:\d+:\d+/g)?.slice(0, 10) ?? [];
  const place = await fetch(`/screens/place?${new URLSearchParams({ frames: frames.join(" ") })}`)
    .then((response) => response.json())
    .catch(() => null);
  return typeof place?.place === "string" ? `${place.place}: ${message}` : message;
}
