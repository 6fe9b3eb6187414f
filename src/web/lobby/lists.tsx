import type { GameInfo, MatchInfo } from "knockon/client";
import { type ReactNode, useCallback, useState } from "react";
import { Link } from "wouter";
import { server } from "../online/server.ts";
import { guardAgainstRepeat } from "../shell/repeat-guard.ts";
import { Button, IconButton } from "../ui/index.ts";
import { entryFor } from "./catalogue.tsx";
import { type ListingPage, listingOf, ownListings } from "./listings.ts";
import { usePolled } from "./use-polled.ts";

const PAGE = 6;

export function YourMatches({ games }: { games: readonly GameInfo[] }): ReactNode {
  const [most, setMost] = useState(PAGE);
  const page = usePolled(
    useCallback(() => ownListings(most, games), [most, games]),
    8000,
  );
  return (
    <MatchList
      title="Your matches"
      empty="The matches that you play wait for you here."
      games={games}
      page={page}
      onMore={() => setMost(most + PAGE)}
    />
  );
}

const PUBLIC = {
  waiting: { title: "Open to join", empty: "Nobody is waiting for a player." },
  playing: { title: "Being played", empty: "No listed match is under way." },
};

interface PublicMatchesProps {
  games: readonly GameInfo[];
  status: keyof typeof PUBLIC;
}

export function PublicMatches({ games, status }: PublicMatchesProps): ReactNode {
  const [most, setMost] = useState(PAGE);
  const load = useCallback(async () => {
    const matches: MatchInfo[] = [];
    let after: string | undefined;
    do {
      const page = await server.matches({ status, after, limit: Math.min(100, most - matches.length) });
      if (!page.ok) return undefined;
      matches.push(...page.value.matches);
      after = page.value.next ?? undefined;
    } while (after && matches.length < most);
    return { listings: matches.map(listingOf), more: !!after };
  }, [status, most]);
  return (
    <MatchList {...PUBLIC[status]} games={games} page={usePolled(load, 4000)} onMore={() => setMost(most + PAGE)} />
  );
}

interface MatchListProps {
  title: string;
  empty: string;
  games: readonly GameInfo[];
  page: ListingPage | undefined;
  onMore(): void;
}

function MatchList({ title, empty, games, page, onMore }: MatchListProps): ReactNode {
  const [hidden, setHidden] = useState<readonly string[]>([]);
  const listings = page?.listings.filter(({ path }) => !hidden.includes(path));
  return (
    <section className="listings" aria-label={title}>
      <h2 className="eyebrow">{title}</h2>
      {page?.stale && (
        <p className="notice warn" role="status">
          The server cannot be reached. Your online matches are kept, and this list will catch up when it is back.
        </p>
      )}
      {listings?.length === 0 && !page?.stale && <p className="listings-empty muted small">{empty}</p>}
      <ul className="panel plain-list">
        {listings?.map(({ path, game, names, note, tone, hide }) => {
          const { Art } = entryFor(game);
          return (
            <li key={path}>
              <Link href={path}>
                <Art />
                <span className="grow">
                  <strong>{games.find(({ id }) => id === game)?.title ?? game}</strong>
                  <span className="muted">{names}</span>
                </span>
                <span className={`badge ${tone}`}>{note}</span>
              </Link>
              {hide && (
                <IconButton
                  icon="close"
                  label="Hide this match"
                  onClick={() => {
                    guardAgainstRepeat();
                    hide();
                    setHidden([...hidden, path]);
                  }}
                />
              )}
            </li>
          );
        })}
      </ul>
      {page?.more && (
        <Button className="quiet compact" onClick={onMore}>
          Show more
        </Button>
      )}
    </section>
  );
}
