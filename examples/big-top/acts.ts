// What each act does, as a script that follows the card's text, and the questions that the acts ask.

import type { Scripted, ScriptFlow, Seat } from "knockon";
import { form } from "knockon/kit";
import { type Act, CARDS, type Card, isAct } from "./cards.ts";
import { discard, draw, type Event, forSale, gain, move, type Phase, rules, type State } from "./state.ts";

type Flow = ScriptFlow<State, Event, Phase>;

export const questions = {
  swap: rules.choice({
    public: true,
    input: ({ hands }, seat) => form.some(hands[seat], { prompt: "Discard any number of cards" }),
  }),
  reorder: rules.choice({
    public: "type",
    input: ({ aside }, seat) =>
      form.some(aside[seat], { min: aside[seat].length, ordered: true, prompt: "Put them back, the top card first" }),
  }),
  // Asked even of a hand with no act, or the others would learn that from the missing question.
  repeat: rules.choice({
    public: true,
    input: ({ hands }, seat) =>
      form.one([...hands[seat].filter(isAct), null], { prompt: "Play an act twice", label: (act) => act ?? "None" }),
  }),
  trash: rules.choice({
    public: true,
    skipIfEmpty: true,
    input: ({ hands }, seat) => form.one(hands[seat], { prompt: "Trash a card" }),
  }),
  hire: rules.choice({
    public: true,
    skipIfEmpty: true,
    input: (state, _seat, most: number) =>
      form.one(forSale(state, most), { prompt: `Gain a card that costs up to ${most}` }),
  }),
  keep: rules.choice({
    public: true,
    input: ({ aside }, seat) =>
      form.one([true, false], { prompt: `Keep ${aside[seat].at(-1)}?`, label: (yes) => (yes ? "Keep" : "Turn away") }),
  }),
  // Every rival is asked, so that the question does not show who holds a Strongman.
  defend: rules.choice({
    public: true,
    input: ({ hands }, seat, attack: Act) =>
      form.one(hands[seat].includes("Strongman") ? [true, false] : [false], {
        prompt: `A ${attack} attacks you`,
        label: (shows) => (shows ? "Show a Strongman" : "Put up with it"),
      }),
    apply(_state, shows, ctx) {
      if (shows) ctx.emit({ type: "spared", seat: ctx.seat });
    },
  }),
  giveUp: rules.choice({
    public: true,
    skipIfEmpty: true,
    input({ hands }, seat) {
      const extra = hands[seat].length - 3;
      return extra > 0 ? form.some(hands[seat], { min: extra, max: extra, prompt: "Discard down to 3 cards" }) : null;
    },
    apply: (state, cards, ctx) => discard(state, ctx.seat, cards, ctx),
  }),
};

/** Lets every rival react, and gives those whom the attack hits. */
function* attack(flow: Flow, seat: Seat, act: Act): Scripted<Seat[]> {
  const rivals = yield* flow.read((_state, { seats, eliminated }) =>
    Array.from({ length: seats - 1 }, (_, i) => (seat + 1 + i) % seats).filter((rival) => !eliminated.includes(rival)),
  );
  const shown = yield* flow.askAll(questions.defend, rivals, act);
  return rivals.filter((_, i) => !shown[i]);
}

const SCRIPTS: Record<Act, (flow: Flow, seat: Seat) => Scripted<void>> = {
  *"Quick Change"(flow, seat) {
    const cards = yield* flow.ask(questions.swap, seat);
    yield* flow.step("Quick Change", (state, ctx) => {
      state.acts++;
      discard(state, seat, cards, ctx);
      draw(state, seat, cards.length, ctx);
    });
  },

  *Strongman(flow, seat) {
    yield* flow.step("Strongman", (state, ctx) => draw(state, seat, 2, ctx));
  },

  *Ringmaster(flow, seat) {
    yield* flow.step("Ringmaster", (state, ctx) => {
      state.acts += 2;
      draw(state, seat, 1, ctx);
    });
  },

  *"Fortune Teller"(flow, seat) {
    yield* flow.step("Fortune Teller looks ahead", (state, ctx) => {
      state.acts++;
      draw(state, seat, 2, ctx, state.aside[seat]);
    });
    const order = yield* flow.ask(questions.reorder, seat);
    yield* flow.step("The fortune comes true", (state, ctx) => {
      move(order.toReversed(), state.aside[seat], state.decks[seat]);
      state.foreseen[seat] += order.length;
      draw(state, seat, 1, ctx);
    });
  },

  *Encore(flow, seat) {
    const act = yield* flow.ask(questions.repeat, seat);
    if (!act) return;
    yield* flow.step(`Encore for ${act}`, ({ hands, rings }) => move([act], hands[seat], rings[seat]));
    yield* SCRIPTS[act](flow, seat);
    yield* SCRIPTS[act](flow, seat);
  },

  *"Talent Scout"(flow, seat) {
    const card = yield* flow.ask(questions.trash, seat);
    if (!card) return;
    yield* flow.step(`Talent Scout trashes ${card}`, (state, ctx) => {
      move([card], state.hands[seat], state.trash);
      ctx.emit({ type: "trashed", seat, card });
    });
    const hired = yield* flow.ask(questions.hire, seat, CARDS[card].cost + 3);
    if (hired) yield* flow.step(`Talent Scout finds ${hired}`, (state, ctx) => gain(state, seat, hired, ctx));
  },

  *Pickpocket(flow, seat) {
    yield* flow.step("Pickpocket", (state) => (state.coins += 2));
    yield* flow.askAll(questions.giveUp, yield* attack(flow, seat, "Pickpocket"));
  },

  *Heckler(flow, seat) {
    yield* flow.step("Heckler", (state) => (state.coins += 1));
    for (const rival of yield* attack(flow, seat, "Heckler"))
      yield* flow.step("A rumour spreads", (state, ctx) => gain(state, rival, "Rumour", ctx));
  },

  *Audition(flow, seat) {
    while (yield* flow.read(({ hands }) => hands[seat].length < 7)) {
      const drawn: Card[] = yield* flow.step("Next, please", (state, ctx) =>
        draw(state, seat, 1, ctx, state.aside[seat]),
      );
      if (drawn.length === 0) break;
      if (yield* flow.ask(questions.keep, seat))
        yield* flow.step("Hired", ({ aside, hands }) => move(drawn, aside[seat], hands[seat]));
    }
    yield* flow.step("The rest go home", (state, ctx) =>
      discard(state, seat, state.aside[seat], ctx, state.aside[seat]),
    );
  },
};

export const perform = rules.script({
  public: true,
  *run(flow, { seat, act }: { seat: Seat; act: Act }) {
    yield* SCRIPTS[act](flow, seat);
  },
});
