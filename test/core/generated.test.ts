import {
  act,
  advance,
  createRandom,
  imagine,
  legalActions,
  makeRecord,
  openActions,
  RESIGN,
  replay,
  simulate,
  situationFor,
  start,
  unwrap,
} from "knockon";
import { expect, test } from "vitest";
import { comparable } from "../../src/core/internal.ts";
import { generateGame } from "./generated-games.ts";

const restored = (value) => JSON.parse(JSON.stringify(value));
const text = (match) =>
  JSON.stringify(comparable(match), (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part,
  );

const GAMES = Number(process.env.GENERATED_GAMES ?? 120);

test("act, a simulation, its clones and a twin restored from JSON never differ, and no match hangs", () => {
  const met = { questions: 0, several: 0, idle: 0, outOfTurn: 0, resignations: 0 };
  for (let n = 0; n < GAMES; n++) {
    const game = generateGame(`game ${n}`);
    const random = createRandom(`play ${n}`);
    const setup = { seats: 2 + (n % 3), seed: `${n}` };
    const seats = [...Array(setup.seats).keys()];
    let { match } = unwrap(start<any>(game, setup));
    let simulation = simulate(game, match);
    const taken = [];
    while (!match.outcome) {
      const where = `game ${n}, action ${taken.length}`;
      const engine = match.engine as any;
      const legal = seats.map((seat) => legalActions<any>(game, match, seat));
      expect(match.active.length, where).toBeGreaterThan(0);
      for (const seat of seats) {
        const types = [...new Set(legal[seat].map(({ type }) => type))];
        expect(
          openActions(game, match, seat).map(({ type }) => type),
          where,
        ).toEqual(types);
        expect(
          types.some((type) => type !== "shout"),
          where,
        ).toBe(match.active.includes(seat));
      }
      const seat = random.pick(seats.filter((seat) => legal[seat].length > 0));
      const known = imagine(game, restored(situationFor(game, match, seat)), random);
      expect(known.legalActions(seat), where).toEqual(legal[seat]);

      const resigns = random.int(40) === 0;
      const action = resigns ? RESIGN : random.pick(legal[seat]);
      const step = resigns ? advance : (game, { match }, seat, action) => act(game, match, seat, action);
      const played: any = unwrap(step(game, { match }, seat, action));
      expect(JSON.stringify(unwrap(step(game, { match: restored(match) }, seat, action))), where).toBe(
        JSON.stringify(played),
      );
      expect(restored(played.match), where).toStrictEqual(played.match);
      if (resigns) simulation = simulate(game, played.match);
      else {
        const clone = simulation.clone();
        for (const each of [simulation, clone]) {
          each.apply(action, seat);
          expect(text(each.match), where).toBe(text(played.match));
        }
      }
      met.questions += Number(match.choice !== null);
      met.several += Number(!!engine.alsoPaused);
      met.idle += Number(!!engine.idle);
      met.outOfTurn += Number(!match.active.includes(seat));
      met.resignations += Number(resigns);
      taken.push({ seat, ...action });
      match = played.match;
    }
    expect(unwrap(replay(game, makeRecord(game, setup, taken))).match).toEqual(match);
  }
  for (const [kind, count] of Object.entries(met)) expect(count, kind).toBeGreaterThan(10);
});

test("the shortcut that passes the turn leaves a match as the cascade would", () => {
  // It never fires, but a game that listens to the end of a turn gets no shortcut.
  const listener = { id: "never", on: "turnEnded", when: () => false, effect() {} };
  for (let n = 0; n < GAMES; n++) {
    const game: any = generateGame(`game ${n}`);
    const twin = { ...game, triggers: [...game.triggers, listener] };
    const random = createRandom(`play ${n}`);
    const { match } = unwrap(start(game, { seats: 2 + (n % 3), seed: `${n}` }));
    const [short, long] = [simulate(game, match), simulate(twin, match)];
    while (!short.match.outcome) {
      const action = short.randomAction(random);
      short.apply(action);
      long.apply(action);
      expect(text(short.match), `game ${n}`).toBe(text(long.match));
    }
  }
});
