import type { Result } from "knockon";
import type { GameInfo, SeatInfo } from "knockon/client";
import { useClient } from "knockon/react";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { ownName, usePreferences } from "../preferences.ts";
import { CardPage, Loading, Problem } from "../shell/page.tsx";
import { SeatDisc } from "../shell/seat-disc.tsx";
import { useAttempt } from "../shell/use-attempt.tsx";
import { useLoaded } from "../shell/use-loaded.ts";
import { Button, Confirm } from "../ui/index.ts";
import { botName, count, describeClock } from "../words.ts";
import { BotForm, InviteLink, JoinForm } from "./seat-forms.tsx";
import { giveUpSeat, matchBefore, matchTokens, server, takeRematch } from "./server.ts";

interface WaitingRoomProps {
  id: string;
  about: GameInfo;
  rules: readonly string[] | undefined;
}

export function WaitingRoom({ id, about, rules }: WaitingRoomProps): ReactNode {
  const { info, status, error, connection, seat: own } = useClient();
  const { attempt, failure } = useAttempt();
  const { token, hostToken, lost } = matchTokens.get(id) ?? {};
  const [cancelling, setCancelling] = useState(false);
  useNameInSeat(id, token);
  if (error)
    return <Problem title="This match cannot be opened" error={error} retry={error.code !== "unknown-match"} />;
  if (!info || status !== "waiting") return <Loading>Connecting…</Loading>;
  const missing = info.seats.filter(({ name, invited }) => invited || name === null);
  const free = missing.some(({ invited }) => !invited);

  const vacate = (seat: number): Promise<Result<unknown>> =>
    seat === own ? giveUpSeat(id, (token) => server.leave(id, token, seat)) : server.leave(id, hostToken ?? "", seat);

  async function cancel(): Promise<Result<unknown>> {
    const result = await server.cancel(id, hostToken ?? "");
    if (!result.ok) return result;
    navigate("/");
    matchTokens.remove(id);
    return result;
  }

  return (
    <CardPage title={about.title}>
      <p className="muted" role="status">
        {connection === "open"
          ? `Play starts when ${count(missing.length, "more seat")} ${missing.length === 1 ? "is" : "are"} taken.`
          : "Reconnecting…"}{" "}
        {info.clock && `Clock: ${describeClock(info.clock)}.`}
      </p>
      <ul className="room plain-list" aria-label="Seats">
        {info.seats.map((occupant) => {
          const { seat, name, bot, invited } = occupant;
          return (
            <li key={seat}>
              <SeatDisc seat={seat} kind={bot ? "bot" : name === null || invited ? "free" : "person"} />
              <span className="grow">
                <Occupant {...occupant} /> {seat === own && <span className="badge">You</span>}
              </span>
              {(name !== null || invited) && (seat === own || hostToken) && (
                <Button className="quiet compact" onClick={() => attempt(() => vacate(seat))}>
                  {seat === own ? "Leave" : "Remove"}
                </Button>
              )}
            </li>
          );
        })}
      </ul>
      {failure}
      {!token && lost === "removed" && (
        <p className="notice warn" role="alert">
          The host removed you from your seat.
        </p>
      )}
      {!token && missing.some(({ invited }) => invited) && <AcceptRematch id={id} />}
      {free && !token && <JoinForm id={id} />}
      {(token || hostToken) && (
        <InviteLink
          id={id}
          label={free ? "Invite someone with this link" : "Send this link to those who have yet to accept"}
        />
      )}
      {free && hostToken && (
        <BotForm about={about} verb="Add bot" onChoose={(bot) => server.addBot(id, hostToken, bot)} />
      )}
      {rules && (
        <details className="small">
          <summary>The rules in brief</summary>
          {rules.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </details>
      )}
      {hostToken && (
        <Button className="quiet danger" onClick={() => setCancelling(true)}>
          Cancel the match
        </Button>
      )}
      {cancelling && (
        <Confirm
          title="Cancel this match?"
          yes="Yes, cancel it"
          no="Keep waiting"
          onYes={() => attempt(cancel)}
          onClose={() => setCancelling(false)}
        />
      )}
    </CardPage>
  );
}

/** Gives the visitor's seat the name that is in the settings, once the typing has paused. */
function useNameInSeat(id: string, token: string | undefined): void {
  const { seat, info } = useClient();
  const { name } = usePreferences();
  const isStale = seat !== null && name.trim() !== "" && info?.seats[seat].name !== ownName();
  useEffect(() => {
    if (!isStale || !token) return undefined;
    const timer = setTimeout(() => server.rename(id, token, seat, name), 300);
    return () => clearTimeout(timer);
  }, [id, token, seat, name, isStale]);
}

/** A rematch is accepted with the token of the match before it. */
function AcceptRematch({ id }: { id: string }): ReactNode {
  const before = useLoaded(useCallback(() => matchBefore(id), [id]));
  const { attempt, busy, failure } = useAttempt();
  if (before === undefined) return null;
  if (before === null)
    return <p className="muted small">This is a rematch. Its players accept in the browser in which they played.</p>;
  return (
    <>
      <Button className="primary" disabled={busy} onClick={() => attempt(() => takeRematch(before))}>
        Accept the rematch
      </Button>
      {failure}
    </>
  );
}

function Occupant({ name, bot, invited }: SeatInfo): ReactNode {
  if (invited)
    return (
      <span className="muted">
        Waiting for <bdi>{name ?? "a player"}</bdi> to accept
      </span>
    );
  if (bot)
    return (
      <>
        <strong>{botName(bot.id)}</strong> <span className="muted small">{bot.timeMs / 1000} s a move</span>
      </>
    );
  return name === null ? (
    <span className="muted">Open seat</span>
  ) : (
    <strong>
      <bdi>{name}</bdi>
    </strong>
  );
}
