import type { Result } from "knockon";
import type { GameInfo } from "knockon/client";
import { useClient, useMatch } from "knockon/react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { Button, Dialog } from "../ui/index.ts";
import { BotForm, InviteLink, JoinForm } from "./seat-forms.tsx";
import { type BotChoice, giveUpSeat, matchTokens, server } from "./server.ts";

/** What can be done about the seats of a running match. */
export function SeatActions({ id, about }: { id: string; about: GameInfo }): ReactNode {
  const { seat, seats, eliminated } = useMatch();
  const { info, status } = useClient();
  const [open, setOpen] = useState(false);
  if (status === "over") return null;
  const { token, hostToken } = matchTokens.get(id) ?? {};
  const free = seats.some(({ name }, seat) => name === null && !eliminated.includes(seat));

  function handOver(choice: BotChoice): Promise<Result<unknown>> {
    return giveUpSeat(id, (token) => server.handToBot(id, token, seat ?? 0, choice));
  }

  return (
    <>
      {free && !token && (
        <Button className="primary" onClick={() => setOpen(true)}>
          Join
        </Button>
      )}
      <Button className="quiet" icon="link" onClick={() => setOpen(true)}>
        <span className="wide-only">{token ? "Share or leave" : "Share"}</span>
      </Button>
      {open && (
        <Dialog title={token ? "Share or leave" : "Share"} onClose={() => setOpen(false)}>
          <div className="stack roomy">
            {free && !token && <JoinForm id={id} />}
            <InviteLink id={id} label={`${info?.private ? "Only those" : "Anyone"} with this link can watch`} />
            {free && hostToken && (
              <BotForm about={about} verb="Add bot" onChoose={(bot) => server.addBot(id, hostToken, bot)} />
            )}
            {token && (
              <div className="field">
                <span>A bot can finish the match for you. You cannot take the seat back.</span>
                <BotForm about={about} verb="Hand over my seat" onChoose={handOver} />
              </div>
            )}
            <Link className="small" href={`/replay/${encodeURIComponent(id)}`}>
              Replay the match so far
            </Link>
          </div>
        </Dialog>
      )}
    </>
  );
}
