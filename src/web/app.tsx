// The app's routes. Each page but the lobby is loaded when it is first opened.
import { lazy, type ReactNode, Suspense, useEffect, useSyncExternalStore } from "react";
import { Route, Switch, useLocation } from "wouter";
import { WatchNotice } from "./authored/watch-notice.tsx";
import { LobbyPage } from "./lobby/page.tsx";
import { Boundary } from "./shell/boundary.tsx";
import { Header } from "./shell/header.tsx";
import { Loading, Problem } from "./shell/page.tsx";
import { Toast } from "./shell/toast.tsx";
import { hasUnsaved, watchStored } from "./storage.ts";

const LocalPage = lazy(() => import("./local/page.tsx"));
const OnlinePage = lazy(() => import("./online/page.tsx"));
const ReplayPage = lazy(() => import("./replay/page.tsx"));
const Studio = lazy(() => import("./studio/index.tsx"));

const UNSAVED =
  "This browser's storage is full or switched off. New moves, seats and settings are not saved, and will be lost if you reload or close the page.";

export function App(): ReactNode {
  const [path] = useLocation();
  const unsaved = useSyncExternalStore(watchStored, hasUnsaved);
  useEffect(() => void scrollTo(0, 0), [path]);
  return (
    <>
      <Header />
      <WatchNotice />
      {unsaved && <Toast tone="bad" text={UNSAVED} />}
      <main>
        <Boundary key={path} fallback={(error) => <Problem title="This page could not be shown" error={error} retry />}>
          <Suspense fallback={<Loading />}>
            <Switch>
              <Route path="/" component={LobbyPage} />
              <Route path="/match/:id">{({ id }) => <OnlinePage id={id} />}</Route>

              <Route path="/local/:game/:id?">{({ game, id }) => <LocalPage game={game} id={id} />}</Route>
              <Route path="/replay/:id?">{({ id }) => <ReplayPage id={id} />}</Route>
              <Route path="/studio">
                <title>Studio · Knockon</title>
                <Studio />
              </Route>
              <Route>
                <Problem
                  title="There is no such page"
                  error={{ message: "Check the link, or start from the lobby." }}
                />
              </Route>
            </Switch>
          </Suspense>
        </Boundary>
      </main>
    </>
  );
}
