// Compiled by types.test.ts, never run. Each line that expects an error fails the test if it compiles.
import {
  type ActionOf,
  act,
  type Game,
  legalActions,
  rulebook,
  type Seat,
  simulate,
  start,
  stepsFor,
  unwrap,
  viewFor,
} from "knockon";
import { drawCards, kitFor } from "knockon/kit";
import { scenario } from "knockon/testing";
import * as z from "zod";

interface Unit {
  id: string;
  owner: Seat;
  hp: number;
}
interface State {
  units: Unit[];
  deck: string[];
  hands: string[][];
  fuses: { id: string; left: number; blast: number }[];
}
type Event = { type: "drawn"; seat: Seat; cards: string[] } | { type: "harm"; amount: number } | { type: "plotted" };

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
const is =
  <Expected>() =>
  <Actual>(_value: Actual, ..._proof: Same<Actual, Expected> extends true ? [] : [never]) => {};

const rules = rulebook<State, Event, "day" | "night">();
const kit = kitFor(rules);

const block = rules.choice({
  choices: (state, _seat, _about: { attacker: string }) => state.units.map((unit) => unit.id),
  apply(_state, id, _ctx, about) {
    is<string>()(id);
    is<string>()(about.attacker);
  },
});

const echo = rules.trigger({
  id: "echo",
  on: "drawn",
  reactors: (state, event) => state.units.filter((unit) => unit.owner === event.seat),
  each: (_state, event) => event.cards,
  limit: { per: "turn" },
  effect(_state, event, unit, ctx, card) {
    is<string[]>()(event.cards);
    is<Unit>()(unit);
    is<string>()(card);
    // @ts-expect-error: a field of another event
    event.amount;
    // @ts-expect-error: a misspelt event
    ctx.emit({ type: "drwan", seat: 0, cards: [] });
    // @ts-expect-error: an event that lacks a field
    ctx.emit({ type: "harm" });
    // @ts-expect-error: a misspelt phase
    ctx.endPhase("nigth");
    // @ts-expect-error: the wrong thing asked about
    ctx.ask(block, 0, { attaker: "x" });
    // @ts-expect-error: nothing asked about
    ctx.ask(block, 0);
    ctx.ask(block, 0, { attacker: unit.id });
    ctx.emit({ type: "harm", amount: 1, subject: unit.id });
    is<number | undefined>()(ctx.propose({ type: "harm", amount: 1 })?.amount);
  },
});

// @ts-expect-error: a misspelt event
rules.trigger({ id: "typo", on: "drwan", effect() {} });
// @ts-expect-error: a misspelt period
rules.trigger({ id: "typo", on: "drawn", limit: { per: "trun" }, effect() {} });

const game = rules.game({
  id: "typed",
  version: 1,
  seats: { min: 2, max: 2 },
  options: z.object({ size: z.number().default(3) }),
  setup(ctx) {
    is<number>()(ctx.options.size);
    return { units: [], deck: [], hands: [[], []], fuses: [] };
  },
  actions: {
    block,
    move: rules.action({
      choices: (state) => state.units.map(({ id }) => ({ id, lane: 1 })),
      apply(state, input, ctx) {
        is<number>()(input.lane);
        ctx.emit({ type: "drawn", seat: ctx.seat, cards: drawCards(state.deck, state.hands[ctx.seat], 1) });
      },
    }),
    pass: rules.action({ apply: (_state, _input, ctx) => ctx.endTurn() }),
  },
  phases: { day: { actions: ["move"], next: "night" }, night: {} },
  triggers: [
    echo,
    rules.trigger({
      id: "dawn",
      on: ["turnStarted", "turnEnded"],
      effect: (_state, event) => is<number>()(event.seat),
    }),
    kit.timer({
      id: "fuse",
      on: "turnStarted",
      list: (state) => state.fuses,
      effect: (_state, fuse) => is<number>()(fuse.blast),
    }),
  ],
  replacers: [
    rules.replacer({ id: "mail", on: "harm", replace: (_state, event) => ({ ...event, amount: event.amount - 1 }) }),
  ],
  ...kit.zones({ zones: { deck: "hidden", hands: "owner" }, cards: () => ["a"] }),
  viewEvent: kit.eventForms({
    drawn: { seenBy: (event) => event.seat, hide: ["cards"] },
    harm: "public",
    plotted: "hidden",
  }),
});

const { match, steps } = unwrap(start(game, { seed: "s", options: { size: 4 } }));
// @ts-expect-error: a misspelt option
start(game, { seed: "s", options: { sise: 4 } });

act(game, match, 0, { type: "move", input: { id: "u", lane: 2 } });
act(game, match, 0, { type: "pass", input: null });
// @ts-expect-error: a misspelt action
act(game, match, 0, { type: "mvoe", input: { id: "u", lane: 2 } });
// @ts-expect-error: a misspelt input
act(game, match, 0, { type: "move", input: { id: "u", lnae: 2 } });
// @ts-expect-error: another action's input
simulate(game, match).apply({ type: "block", input: null });
// @ts-expect-error: a misspelt action
scenario(game, { state: (state) => state.deck.pop() }).play({ type: "psas", input: null });

is<"block" | "move" | "pass">()(legalActions(game, match, 0)[0].type);
is<State>()(match.state);
is<null>()(legalActions(game, match, 0).filter((action) => action.type === "pass")[0].input);
is<(string | null)[][]>()(viewFor(game, match, 0).hands);
const [seen] = stepsFor(game, steps, 0)[0].events;
is<"drawn" | "harm">()(seen.type);
if (seen.type === "drawn") is<string[] | undefined>()(seen.cards);

const plain = rulebook<{ secret: number }>();
const optional = plain.game({
  id: "optional",
  version: 1,
  seats: { min: 1, max: 1 },
  setup: () => ({ secret: 1 }),
  actions: { go: plain.action({ apply() {} }) },
  triggers: [
    plain.trigger({ id: "a", on: "turnStarted", optional: true, effect() {} }),
    plain.trigger({ id: "b", on: "turnEnded", effect() {} }),
  ],
  view: (state) => ({ odd: state.secret % 2 === 1 }),
  sample: (view) => ({ secret: view.odd ? 1 : 2 }),
});
is<"go" | "@may">()({} as ActionOf<typeof optional>["type"]);

export const games: Game[] = [game, optional];

const counted = kit.zones({
  zones: { deck: "hidden", hands: "others" },
  cards: "counted",
  notes: ["hands"],
  knownIn: ({ zone, owner }, view) => (zone === "hands" ? view.unseen.slice(owner) : []),
  // @ts-expect-error: there is no such zone
  mayBeAt: (card, { zone }) => card.length > 0 && zone === "hand",
});
is<string[]>()(counted.view(match.state, 0).unseen);
// @ts-expect-error: a note is a list for each seat
kit.zones({ zones: { hands: "owner" }, cards: () => ["a"], notes: ["deck"] });
