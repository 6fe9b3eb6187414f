import type { GameInfo } from "knockon/client";
import type { ReactNode } from "react";
import { preferences } from "../preferences.ts";
import { botName } from "../words.ts";
import type { BotChoice } from "./server.ts";

export const STRENGTHS = ["easy", "medium", "hard"];

const TIMES_MS = [100, 250, 500, 1000, 2000, 5000, 10_000];

/** The ids of the bots that can play a match of so many seats. */
export const botsAt = ({ bots, botSeats }: GameInfo, seats: number): string[] =>
  bots.filter((id) => botSeats[id].includes(seats));

/** The visitor's usual opponent, or the nearest that a match of so many seats can have. */
export function defaultBot(game: GameInfo, seats: number): BotChoice {
  const bots = botsAt(game, seats);
  const bot = [preferences().strength, "mcts"].find((id) => bots.includes(id)) ?? bots[0];
  return { bot, timeMs: Math.min(1000, game.maxBotMs) };
}

/** The options of a `select`, for every bot that can take one of so many seats. */
export function BotOptions({ game, seats }: { game: GameInfo; seats: number }): ReactNode {
  const bots = botsAt(game, seats);
  const groups = {
    "Bots by strength": bots.filter((id) => STRENGTHS.includes(id)),
    "Bots by algorithm": bots.filter((id) => !STRENGTHS.includes(id)),
  };
  return Object.entries(groups).map(
    ([label, ids]) =>
      ids.length > 0 && (
        <optgroup key={label} label={label}>
          {ids.map((id) => (
            <option key={id} value={id}>
              {botName(id)}
            </option>
          ))}
        </optgroup>
      ),
  );
}

interface TimeSelectProps {
  game: GameInfo;
  label: string;
  value: number;
  onChange(timeMs: number): void;
}

export function TimeSelect({ game, label, value, onChange }: TimeSelectProps): ReactNode {
  const times = new Set([...TIMES_MS.filter((ms) => ms <= game.maxBotMs), value]);
  return (
    <select
      className="input"
      aria-label={label}
      title={label}
      value={value}
      onChange={(event) => onChange(Number(event.target.value))}
    >
      {[...times].map((ms) => (
        <option key={ms} value={ms}>
          {ms / 1000} s
        </option>
      ))}
    </select>
  );
}

interface BotPickerProps {
  game: GameInfo;
  seats: number;
  value: BotChoice;
  onChange(choice: BotChoice): void;
}

export function BotPicker({ game, seats, value, onChange }: BotPickerProps): ReactNode {
  return (
    <>
      <select
        className="input grow"
        aria-label="Bot"
        value={value.bot}
        onChange={(event) => onChange({ ...value, bot: event.target.value })}
      >
        <BotOptions game={game} seats={seats} />
      </select>
      <TimeSelect
        game={game}
        label="Thinking time"
        value={value.timeMs}
        onChange={(timeMs) => onChange({ ...value, timeMs })}
      />
    </>
  );
}
