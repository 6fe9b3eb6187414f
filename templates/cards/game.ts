import { type Context, rulebook, type Seat } from "knockon";
import { drawCards, form, kitFor } from "knockon/kit";

// A duel. Each turn, draw a card and play a card. Bring the other seat's health to 0.

export const CARDS = {
  strike: { copies: 12, text: "Deal 3 damage." },
  mend: { copies: 5, text: "Gain 3 health." },
  study: { copies: 5, text: "Draw 2 cards." },
  sift: { copies: 3, text: "Draw a card. Then discard up to 2, and draw as many." },
  thorns: { copies: 4, text: "Stays. When a strike hits you, deal 1 damage." },
  scholar: { copies: 2, text: "Stays. When you draw, deal 1 damage." },
};

export type Card = keyof typeof CARDS;

interface State {
  deck: Card[];
  discards: Card[];
  hands: Card[][];
  /** The cards that stay in play, by seat. */
  tables: Card[][];
  health: number[];
}

type Event =
  | { type: "played"; seat: Seat; card: Card }
  | { type: "drawn"; seat: Seat; count: number; cards: Card[] }
  | { type: "damaged"; seat: Seat; amount: number; by: Card };

const rules = rulebook<State, Event>();
const kit = kitFor(rules);

const allCards = (): Card[] =>
  (Object.keys(CARDS) as Card[]).flatMap((card) => Array.from({ length: CARDS[card].copies }, () => card));

/** The name by which the log and the board both know a card in play. */
export const idOf = (seat: Seat, position: number): string => `table-${seat}-${position}`;

const inPlay = (state: State, owner: Seat, kind: Card) =>
  state.tables[owner].flatMap((card, position) =>
    card === kind ? [{ id: idOf(owner, position), owner, position }] : [],
  );

function draw(state: State, seat: Seat, count: number, ctx: Context<Event>): void {
  const cards = drawCards(state.deck, state.hands[seat], count, { pile: state.discards, random: ctx.random });
  if (cards.length > 0) ctx.emit({ type: "drawn", seat, count: cards.length, cards });
}

function damage(state: State, seat: Seat, amount: number, by: Card, ctx: Context<Event>): void {
  state.health[seat] -= amount;
  ctx.emit({ type: "damaged", seat, amount, by });
  if (state.health[seat] <= 0) ctx.endGame({ winners: [1 - seat] });
}

// A form describes an input, where `choices` would list every one.
const discard = rules.choice({
  public: true,
  input: (state, seat) => form.some(state.hands[seat], { max: 2, prompt: "Discard" }),
  apply(state, cards, { seat }) {
    for (const card of cards) state.discards.push(...state.hands[seat].splice(state.hands[seat].indexOf(card), 1));
  },
});

// A script reads from top to bottom, with its questions in place. All that a step sets off happens before the next line.
const sift = rules.script({
  public: true,
  *run(flow, { seat }: { seat: Seat }) {
    yield* flow.step("sift", (state, ctx) => draw(state, seat, 1, ctx));
    const cards = yield* flow.ask(discard, seat);
    if (cards.length > 0) yield* flow.step("redraw", (state, ctx) => draw(state, seat, cards.length, ctx));
  },
});

const play = rules.action({
  // In a game with secrets, the others see a step's name and input only if it is public.
  public: true,
  choices: (state, seat) => [...new Set(state.hands[seat])],
  label: (_state, card) => `play ${card}`,
  apply(state, card, ctx) {
    const { seat } = ctx;
    state.hands[seat].splice(state.hands[seat].indexOf(card), 1);
    (card === "thorns" || card === "scholar" ? state.tables[seat] : state.discards).push(card);
    ctx.emit({ type: "played", seat, card });
    if (card === "strike") damage(state, 1 - seat, 3, card, ctx);
    if (card === "mend") state.health[seat] += 3;
    if (card === "study") draw(state, seat, 2, ctx);
    if (card === "sift") ctx.run(sift, { seat });
    ctx.endTurn();
  },
});

const upkeep = rules.trigger({
  id: "draw",
  on: "turnStarted",
  public: true,
  effect: (state, { seat }, _reactor, ctx) => draw(state, seat, 1, ctx),
});

// A trigger fires once for each of its reactors, and each firing is a step that may set off more.
const thorns = rules.trigger({
  id: "thorns",
  on: "damaged",
  public: true,
  reactors: (state, { seat, by }) => (by === "strike" ? inPlay(state, seat, "thorns") : []),
  effect: (state, _event, { owner }, ctx) => damage(state, 1 - owner, 1, "thorns", ctx),
});

const scholar = rules.trigger({
  id: "scholar",
  on: "drawn",
  public: true,
  reactors: (state, { seat }) => inPlay(state, seat, "scholar"),
  effect: (state, _event, { owner }, ctx) => damage(state, 1 - owner, 1, "scholar", ctx),
});

export default rules.game({
  id: "my-game",
  title: "My Game",
  version: 1,
  seats: { min: 2, max: 2 },
  setup({ random }) {
    const deck = random.shuffle(allCards());
    return { hands: [deck.splice(0, 3), deck.splice(0, 3)], deck, discards: [], tables: [[], []], health: [15, 15] };
  },
  actions: { play, discard },
  scripts: { sift },
  triggers: [upkeep, thorns, scholar],
  // Who sees what. A card that a seat may not see is null in its view, and bots guess at it.
  ...kit.zones({ zones: { deck: "hidden", hands: "owner", discards: "public", tables: "public" }, cards: allCards }),
  viewEvent: kit.eventForms({
    played: "public",
    damaged: "public",
    drawn: { seenBy: (event) => event.seat, hide: ["cards"] },
  }),
  evaluate: (state, seat) => state.health[seat] - state.health[1 - seat],
});
