import type { ClockRule } from "knockon/client";
import { type ReactNode, useState } from "react";
import { BotOptions, botsAt, defaultBot, TimeSelect } from "../online/bot-picker.tsx";
import { NameField } from "../shell/name-field.tsx";
import { guardAgainstRepeat } from "../shell/repeat-guard.ts";
import { SeatDisc } from "../shell/seat-disc.tsx";
import { useAttempt } from "../shell/use-attempt.tsx";
import { Button, Dialog, IconButton, Segmented } from "../ui/index.ts";
import { describeClock } from "../words.ts";

import { OptionsForm } from "./options-form.tsx";
import { begin, type Plan, type PlannedSeat } from "./plan.ts";

const CLOCKS: readonly ClockRule[] = [
  { moveMs: 15_000, onTimeout: "random" },
  { moveMs: 60_000, onTimeout: "random" },
  { bankMs: 60_000, incrementMs: 1000 },
  { bankMs: 180_000, incrementMs: 2000 },
  { bankMs: 600_000, incrementMs: 5000 },
  { bankMs: 1_800_000 },
];

interface PlanProps {
  plan: Plan;
  change(change: Partial<Plan>): void;
}

interface NewMatchProps {
  draft: Plan;
  /** Whether it can be played both online and on this device. */
  anywhere: boolean;
  onClose(): void;
}

export function NewMatch({ draft, anywhere, onClose }: NewMatchProps): ReactNode {
  const [plan, setPlan] = useState(draft);
  const { attempt, busy, failure } = useAttempt();
  const change = (change: Partial<Plan>): void => setPlan({ ...plan, ...change });
  const { game, local, seats, options } = plan;
  return (
    <Dialog title={`New match of ${game.title}`} onClose={onClose}>
      <form
        className="stack roomy"
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(() => begin(plan));
        }}
      >
        {anywhere && (
          <Segmented
            label="Where"
            value={local}
            options={[
              [false, "Online"],
              [true, "On this device"],
            ]}
            onChange={(local) => change({ local })}
          />
        )}
        <SeatRows plan={plan} change={change} />
        {game.options && (
          <OptionsForm schema={game.options} values={options} onChange={(options) => change({ options })} />
        )}
        {!local && <OnlineFields plan={plan} change={change} />}
        {failure}
        <Button className="primary" type="submit" disabled={busy}>
          {!local && seats.includes("other") ? "Create and invite" : "Start"}
        </Button>
      </form>
    </Dialog>
  );
}

function SeatRows({ plan: { game, local, seats }, change }: PlanProps): ReactNode {
  // Nobody sits twice: taking a seat swaps it with the one that was held.
  function put(place: number, who: PlannedSeat): void {
    const swapped = seats.map((other) => (who === "you" && other === "you" ? seats[place] : other));
    change({ seats: swapped.with(place, who) });
  }
  function choose(place: number, value: string): void {
    const held = seats[place];
    const bot = { ...(typeof held === "string" ? defaultBot(game, seats.length) : held), bot: value };
    put(place, value === "@you" ? "you" : value === "@other" ? "other" : bot);
  }

  function resize(next: readonly PlannedSeat[]): void {
    guardAgainstRepeat();
    change({
      seats: next.map((who) =>
        typeof who !== "string" && !botsAt(game, next.length).includes(who.bot) ? defaultBot(game, next.length) : who,
      ),
    });
  }
  return (
    <fieldset className="field seat-rows">
      <legend>
        Seats in order of play{seats.some((who) => typeof who !== "string") && ", and each bot’s time for a move"}
      </legend>
      {[...seats.entries()].map(([place, who]) => (
        <div key={place}>
          <SeatDisc
            seat={place}
            kind={typeof who !== "string" ? "bot" : who === "other" && !local ? "free" : "person"}
          />
          <select
            className="input grow"
            aria-label={`Seat ${place + 1}`}
            value={typeof who === "string" ? `@${who}` : who.bot}
            onChange={(event) => choose(place, event.target.value)}
          >
            <option value="@you">You</option>
            <option value="@other">{local ? "Someone beside you" : "Someone you invite"}</option>
            <BotOptions game={game} seats={seats.length} />
          </select>
          {typeof who !== "string" && (
            <TimeSelect
              game={game}
              label={`Thinking time of seat ${place + 1}`}
              value={who.timeMs}
              onChange={(timeMs) => put(place, { ...who, timeMs })}
            />
          )}
          {seats.length > game.seats.min && (
            <IconButton
              icon="close"
              label={`Remove seat ${place + 1}`}
              onClick={() => resize(seats.toSpliced(place, 1))}
            />
          )}
        </div>
      ))}
      {seats.length < game.seats.max && (
        <Button
          className="quiet compact"
          icon="plus"
          onClick={() => resize([...seats, seats.includes("other") ? "other" : defaultBot(game, seats.length + 1)])}
        >
          Add a seat
        </Button>
      )}
    </fieldset>
  );
}

function OnlineFields({ plan: { seats, clock, listed }, change }: PlanProps): ReactNode {
  return (
    <>
      <div className="options">
        {seats.includes("you") && <NameField />}
        <label className="field">
          <span>Clock</span>
          <select
            className="input"
            value={clock ? CLOCKS.indexOf(clock) : -1}
            onChange={(event) => change({ clock: CLOCKS[Number(event.target.value)] })}
          >
            <option value={-1}>No clock</option>
            {[...CLOCKS.entries()].map(([place, rule]) => (
              <option key={place} value={place}>
                {describeClock(rule)}
              </option>
            ))}
          </select>
        </label>
      </div>
      <label className="check">
        <input type="checkbox" checked={listed} onChange={(event) => change({ listed: event.target.checked })} />
        List it in the lobby, for anyone to join or watch
      </label>
    </>
  );
}
