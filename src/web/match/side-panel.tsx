// The tabs beside the board: log, rules, chat and inspector.
import { useMatch } from "knockon/react";
import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { ReviewPanel } from "../review/panel.tsx";
import { useReview } from "../review/state.tsx";
import { Tabs } from "../ui/index.ts";
import { useBoard } from "./board-context.tsx";
import { Chat, useChatBox } from "./chat.tsx";
import { Log, useReached } from "./log.tsx";

const Inspector = lazy(() => import("../inspector/index.tsx"));

type TabName = "Log" | "Review" | "Rules" | "Chat" | "Inspect";

export function SidePanel(): ReactNode {
  const { kind, chat } = useMatch();
  const { rules = [] } = useBoard().board;
  const chatBox = useChatBox();
  const reached = useReached();
  const review = useReview();
  const [page, setPage] = useState<TabName>(
    review && new URLSearchParams(location.search).has("review") ? "Review" : "Log",
  );
  // The tab lists what the action that is marked on the board would set off.
  const marked = review?.showsBetter ? review.version : null;
  useEffect(() => void (marked !== null && setPage("Review")), [marked]);
  const newest = chat.at(-1)?.id ?? 0;
  const [lastRead, setLastRead] = useState(newest);
  if (page === "Chat" && lastRead !== newest) setLastRead(newest);
  const unread = chat.filter(({ id }) => id > lastRead).length;
  const offered = { Log: true, Review: !!review, Rules: rules.length > 0, Chat: kind === "online", Inspect: true };
  const names = (Object.keys(offered) as TabName[]).filter((name) => offered[name]);
  function select(name: TabName): void {
    setPage(name);
    // On a phone only the tabs are on the first screen.
    document.querySelector(".match-side-panel")?.scrollIntoView({ block: "nearest" });
  }
  return (
    <Tabs label="About this match" names={names} selected={page} onSelect={select} counts={{ Chat: unread }}>
      {page === "Log" && <Log reached={reached} />}
      {page === "Review" && review && <ReviewPanel review={review} />}
      {page === "Rules" && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div className="rules scroller stack" tabIndex={0}>
          {rules.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </div>
      )}
      {page === "Chat" && <Chat {...chatBox} />}
      {page === "Inspect" && (
        <Suspense>
          <Inspector />
        </Suspense>
      )}
    </Tabs>
  );
}
