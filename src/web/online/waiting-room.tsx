import type { Result } from "knockon";
import type { GameInfo, SeatInfo } from "knockon/client";
import { useClient } from "knockon/react";
import type { ReactNode } from "react";
import { CardPage, Loading, Problem } from "../shell/page.tsx";
import { SeatDisc } from "../shell/seat-disc.tsx";
import { useAttempt } from "../shell/use-attempt.tsx";
import { Button } from "../ui/index.ts";
import { botName, count, describeClock } from "../words.ts";
import { BotForm, InviteLink, JoinForm } from "./seat-forms.tsx";
import { matchTokens, saveTokens, server } from "./server.ts";

interface WaitingRoomProps {
  id: string;
  about: GameInfo;
  rules: readonly string[] | undefined;
}

export function WaitingRoom({ id, about, rules }: WaitingRoomProps): ReactNode {
  const { info, status, error, connection, seat: own } = useClient();
  const { attempt, failure } = useAttempt();
  if (error) return <Problem title="This match cannot be opened" error={error} retry />;
  if (!info || status !== "waiting") return <Loading>Connecting…</Loading>;
  const { token, hostToken } = matchTokens.get(id) ?? {};
  const missing = info.seats.filter(({ name, invited }) => invited || name === null);
  const free = missing.some(({ invited }) => !invited);

  async function vacate(seat: number): Promise<Result<unknown>> {
    const result = await server.leave(id, (seat === own ? token : hostToken) ?? "", seat);
    if (result.ok && seat === own) saveTokens(id, { token: undefined });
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
      {free && !token && <JoinForm id={id} />}
      {free && (token || hostToken) && <InviteLink id={id} label="Invite someone with this link" />}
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
    </CardPage>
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
