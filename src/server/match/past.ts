// A match's past as one viewer saw it, made by replaying the log. Answers are JSON text, so that their size is known
// and a crowd can share one. Requests for one match and seat take turns, and all run in the thread's spare time.

import { type Seat, type Step, situationFor, stepsFor } from "knockon";
import type { NodeContext } from "../context.ts";
import { refuse } from "../errors.ts";
import { inSpareTime } from "../loop.ts";
import { type LogDeps, replayLog } from "./log.ts";
import type { Position } from "./position.ts";
import type { RoomSnapshot } from "./room.ts";
import { updateFields } from "./updates.ts";

const CACHED_PAGES = 100;
const CACHED_BYTES = 16 * 2 ** 20;

/** The updates that follow one version, as far as anyone has asked. */
interface Page {
  readonly situation: string;
  readonly updates: readonly string[];
  readonly bytes: number;
  /** Where to go on from. Null once the next update would not fit. */
  readonly last: Position | null;
  /** The latest answer that was made from it, and its number of updates. */
  answer?: { readonly count: number; readonly tail: Buffer };
}

interface HistoryText {
  /** A `History` as JSON, less its opening brace and `more`. Every socket that is sent it shares the one buffer. */
  readonly tail: Buffer;
  readonly more: boolean;
}

const MORE = ',"more":true';

export const historyAnswer = ({ tail, more }: HistoryText): Buffer =>
  Buffer.concat([Buffer.from(more ? '{"more":true,' : "{"), tail]);

/** Steps as JSON, as many as fit in `room` bytes. Each repeats the whole view, so even one version may not fit. */
function fitSteps(steps: readonly Step[], room: number): { texts: string[]; bytes: number } {
  const texts: string[] = [];
  let bytes = 0;
  for (const step of steps) {
    const text = JSON.stringify(step);
    const total = bytes + Buffer.byteLength(text) + 1;
    if (total > room) break;
    bytes = total;
    texts.push(text);
  }
  return { texts, bytes };
}

/** A `StepsAnswer` for one version. If it is too large, it keeps the first steps and the last, which has the final view. */
export function versionAnswer(version: number, steps: readonly Step[], maxBytes: number, more = false): string {
  const { texts, bytes } = fitSteps(steps, maxBytes);
  const last = steps.at(-1);
  if (last && texts.length < steps.length) {
    const events = Buffer.byteLength(JSON.stringify(last.events)) > maxBytes ? [] : last.events;
    const lastText = (): string =>
      JSON.stringify({ ...last, cause: (last.cause ?? 0) < texts.length ? last.cause : null, events });
    for (let over = bytes + Buffer.byteLength(lastText()) - maxBytes; over > 0 && texts.length > 0; )
      over -= Buffer.byteLength(texts.pop() as string) + 1;
    texts.push(lastText());
  }
  const omitted = texts.length < steps.length ? `,"omitted":${steps.length - texts.length}` : "";
  return `{"version":${version},"steps":[${texts.join()}]${omitted}${more ? MORE : ""}}`;
}

export class Past {
  private readonly deps: LogDeps & Pick<NodeContext, "limits">;
  /** The least recently used first. */
  private readonly pages = new Map<string, Page>();
  private cachedBytes = 0;

  constructor(deps: Past["deps"]) {
    this.deps = deps;
  }

  /** A `StepsAnswer`: the steps that a viewer saw, or would have seen, after version `since`. */
  async steps(
    { id, game, row, position }: RoomSnapshot,
    seat: Seat | null,
    since: number,
    only = false,
  ): Promise<string> {
    if (!position) return '{"version":0,"steps":[]}';
    const { maxAnswerBytes } = this.deps.limits;
    const end = only ? since + 1 : position.version;
    const range = { after: since, until: this.lastOfPage(since, end), spare: true };
    let page = { version: since, texts: [] as string[], bytes: 0 };
    let oversized: string | undefined;
    await inSpareTime(`past ${id} ${seat}`, () =>
      replayLog(this.deps, game, row, range, (_, { position: { version }, steps }) => {
        const seen = stepsFor(game, steps, seat);
        const { texts, bytes } = fitSteps(seen, maxAnswerBytes - page.bytes);
        const fits = texts.length === seen.length;
        if (fits) page = { version, texts: page.texts.concat(texts), bytes: page.bytes + bytes };
        else if (page.version === since) oversized = versionAnswer(version, seen, maxAnswerBytes, version < end);
        return fits;
      }),
    );
    return oversized ?? `{"version":${page.version},"steps":[${page.texts.join()}]${page.version < end ? MORE : ""}}`;
  }

  /** The same as patches, with the situation that they begin from. It has at least one version, if there is one. */
  async history(room: RoomSnapshot, seat: Seat | null, since: number): Promise<HistoryText> {
    const { id, position, generation } = room;
    if (!position) return { tail: Buffer.from('"since":-1,"situation":null,"updates":[]}'), more: false };
    const until = this.lastOfPage(since, position.version);
    const read = async (): Promise<HistoryText> => {
      const key = `${generation} ${seat} ${since}`;
      const page =
        since === until ? this.present(room, position, seat) : await this.extend(key, room, seat, since, until);
      const count = Math.min(page.updates.length, until - since);
      if (page.answer?.count !== count) {
        const updates = page.updates.slice(0, count).join();
        page.answer = {
          count,
          tail: Buffer.from(`"since":${since},"situation":${page.situation},"updates":[${updates}]}`),
        };
      }
      return { tail: page.answer.tail, more: since + count < position.version };
    };
    // A player who has missed nothing is not kept waiting.
    return seat !== null && since === until ? read() : inSpareTime(`past ${id} ${seat}`, read);
  }

  private lastOfPage(since: number, version: number): number {
    if (since > version) refuse("stale", `The match is at version ${version}, and has not reached ${since}.`);
    return Math.min(version, since + this.deps.limits.maxHistory);
  }

  private present({ id, game }: RoomSnapshot, position: Position | null, seat: Seat | null): Page {
    const situation = this.deps.rules.run(id, () =>
      JSON.stringify(position && situationFor(game, position.match, seat)),
    );
    return { situation, updates: [], bytes: Buffer.byteLength(situation), last: position };
  }

  /** The cached page that begins at `since`, made or continued as far as `until`. */
  private async extend(
    key: string,
    room: RoomSnapshot,
    seat: Seat | null,
    since: number,
    until: number,
  ): Promise<Page> {
    const { game, row } = room;
    const maxBytes = this.deps.limits.maxAnswerBytes;
    let page = this.pages.get(key);
    if (!page || (page.last && page.last.version < until)) {
      const range = { from: page?.last, after: page?.last?.version ?? since, until, spare: true };
      await replayLog(this.deps, game, row, range, (before, transition, action) => {
        const { situation, updates, bytes } = page ?? this.present(room, before, seat);
        const update = `{${updateFields(game, before, transition, seat, { maxBytes, fallback: action?.fallback })}}`;
        const total = bytes + Buffer.byteLength(update) + 1;
        const fits = updates.length === 0 || total <= maxBytes;
        page = fits
          ? { situation, updates: [...updates, update], bytes: total, last: transition.position }
          : { situation, updates, bytes, last: null };
        return fits;
      });
    }
    return this.cache(key, page as Page);
  }

  private cache(key: string, page: Page): Page {
    this.forget(key);
    this.pages.set(key, page);
    this.cachedBytes += page.bytes;
    for (const oldest of this.pages.keys()) {
      if (oldest === key || (this.pages.size <= CACHED_PAGES && this.cachedBytes <= CACHED_BYTES)) break;
      this.forget(oldest);
    }
    return page;
  }

  private forget(key: string): void {
    this.cachedBytes -= this.pages.get(key)?.bytes ?? 0;
    this.pages.delete(key);
  }
}
