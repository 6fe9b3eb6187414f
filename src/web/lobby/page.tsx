import type { GameInfo } from "knockon/client";
import { type ReactNode, useCallback, useState } from "react";
import { firstIndex } from "../authored/server-index.ts";
import { STRENGTHS } from "../online/bot-picker.tsx";
import { server } from "../online/server.ts";
import { prefer, usePreferences } from "../preferences.ts";
import { Loading } from "../shell/page.tsx";
import { useAttempt } from "../shell/use-attempt.tsx";
import { useLoaded } from "../shell/use-loaded.ts";
import { Button, Segmented } from "../ui/index.ts";
import { count, humanize } from "../words.ts";
import { entryFor, isShipped, rankOf } from "./catalogue.tsx";
import { PublicMatches, YourMatches } from "./lists.tsx";
import { NewMatch } from "./new-match.tsx";
import { needsOptions } from "./options-form.tsx";
import { begin, type Plan, type Preset, planFor } from "./plan.ts";
import "./lobby.css";

/** The server's last answer. If it stops while the app is open, the lobby keeps its games. */
let lastListed: GameInfo[] | undefined;

/** `authored`: the ids of the games that are served from authors' files. */
async function loadGames(): Promise<{ games: GameInfo[]; offline: boolean; authored: string[] }> {
  const [listed, index] = await Promise.all([server.games(), firstIndex()]);
  if (listed.ok) lastListed = listed.value;
  const games = lastListed ?? (await import("./offline.ts")).localGames;
  return {
    games: games.toSorted((a, b) => rankOf(a.id) - rankOf(b.id)),
    offline: !lastListed,
    authored: Object.keys(index?.screens ?? {}),
  };
}

/** Whether the page can get a game's rules. For an author's game, only its bundle can tell. */
function useHasRules(id: string | undefined, authored: readonly string[] = []): boolean {
  const authoredId = authored.find((other) => other === id);
  const load = useCallback(async () => {
    if (authoredId === undefined) return null;
    // If the bundle cannot be fetched, the game can still be played online.
    return import("../authored/screen.ts").then(({ importAuthored }) => importAuthored(authoredId)).catch(() => null);
  }, [authoredId]);
  const screen = useLoaded(load);
  return authoredId === undefined ? id !== undefined && isShipped(id) : !!screen?.game;
}

export function LobbyPage(): ReactNode {
  const loaded = useLoaded(loadGames);
  const { strength } = usePreferences();
  const [draft, setDraft] = useState<Plan | null>(null);
  const hasRules = useHasRules(draft?.game.id, loaded?.authored);
  if (!loaded) return <Loading />;
  const { games, offline } = loaded;
  return (
    <div className="lobby">
      <title>Knockon</title>
      <header className="lobby-head">
        <div>
          <h1>One move sets off many.</h1>
          <p className="muted">Play a bot now, or send a friend a link. No account is needed.</p>
        </div>
        <div className="field">
          <span>Bot strength</span>
          <Segmented
            label="Bot strength"
            value={strength}
            options={STRENGTHS.map((id) => [id, humanize(id)])}
            onChange={(strength) => prefer({ strength })}
          />
        </div>
      </header>
      {offline && <p className="notice warn">No server answers, so matches are played on this device alone.</p>}
      <ul className="games plain-list">
        {games.map((game) => (
          <GameCard key={game.id} game={game} offline={offline} onDraft={setDraft} />
        ))}
      </ul>
      <div className="lists">
        <YourMatches games={games} />
        {!offline && <PublicMatches games={games} status="waiting" />}
        {!offline && <PublicMatches games={games} status="playing" />}
      </div>
      {draft && <NewMatch draft={draft} anywhere={!offline && hasRules} onClose={() => setDraft(null)} />}
    </div>
  );
}

interface GameCardProps {
  game: GameInfo;
  offline: boolean;
  onDraft(plan: Plan): void;
}

function GameCard({ game, offline, onDraft }: GameCardProps): ReactNode {
  const { attempt, busy, failure } = useAttempt();
  const { blurb, Art } = entryFor(game.id);
  const { min, max } = game.seats;
  const draft = (preset: Preset): void => onDraft(planFor(game, preset, offline));
  const now = (preset: Preset): unknown =>
    needsOptions(game.options) ? draft(preset) : attempt(() => begin(planFor(game, preset, offline)));
  return (
    <li className="game panel" aria-label={game.title}>
      <Art />
      <div className="game-text">
        <h2>{game.title}</h2>
        <span className="muted">{min === max ? count(min, "player") : `${min}–${max} players`}</span>
        <p className="muted small">{blurb}</p>
      </div>
      <div className="game-buttons">
        <Button className="primary" disabled={busy} onClick={() => now("play")}>
          {max === 1 ? "Play" : "Play a bot"}
        </Button>
        {max > 1 && (
          <Button className="quiet" onClick={() => draft("invite")}>
            {offline ? "Friend" : "Invite"}
          </Button>
        )}
        <Button className="quiet" disabled={busy} onClick={() => now("watch")}>
          Watch bots
        </Button>
        <Button className="quiet" onClick={() => draft("play")}>
          Custom
        </Button>
        {failure}
      </div>
    </li>
  );
}
