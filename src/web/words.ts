// Turns identifiers, values and clock rules into text for people.
import type { ClockRule } from "knockon/client";

/** "cardsDrawn", "cards-drawn" and "CARDS_DRAWN" all become "Cards drawn". Text with spaces is left alone. */
export function humanize(name: string): string {
  const words = /\s/.test(name)
    ? name
    : name
        .replace(/([a-z\d])([A-Z])/g, "$1 $2")
        .replace(/[-_@]+/g, " ")
        .trim()
        .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const listOf = (names: readonly string[]): string => new Intl.ListFormat("en-GB").format(names);

/** Any JSON value on one line, with no more punctuation than it needs. */
export function brief(value: unknown, maxLength = 80): string {
  const text = oneLine(value, true);
  return text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text;
}

function oneLine(value: unknown, outermost: boolean): string {
  if (typeof value !== "object" || value === null) return value === "" ? '""' : String(value);
  if (Array.isArray(value)) return `[${value.map((item) => oneLine(item, false)).join(", ")}]`;
  const fields = Object.entries(value).map(([key, item]) => `${key} ${oneLine(item, false)}`);
  return outermost && fields.length > 0 ? fields.join(", ") : `{${fields.join(", ")}}`;
}

const BOT_NAMES = new Map([
  ["mcts", "MCTS"],
  ["alphabeta", "Alpha-beta"],
]);

export const botName = (id: string): string => `${BOT_NAMES.get(id) ?? humanize(id)} bot`;

const describeDuration = (ms: number): string =>
  ms >= 60_000 && ms % 60_000 === 0 ? `${ms / 60_000} min` : `${ms / 1000} s`;

export function describeClock({ moveMs, bankMs = 0, incrementMs }: ClockRule): string {
  return moveMs
    ? `${describeDuration(moveMs)} a move`
    : `${describeDuration(bankMs)}${incrementMs ? ` + ${describeDuration(incrementMs)}` : ""}`;
}

/** A server's refusal for people: "body.name: it may…", which names a field of the request, becomes "Name: it may…". */
export const describeFailure = ({ message }: { message: string }): string =>
  message.replace(/^body\.(\w+)\S*: /, (_, field) => `${field === "text" ? "Message" : humanize(field)}: `);

/** Time left, as "0:09" or "1:02:03". It rounds up, so that "0:00" means none. */
export function formatTime(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const two = (part: number): string => String(Math.floor(part) % 60).padStart(2, "0");
  const minutes = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${minutes}:${two(seconds)}`;
}
