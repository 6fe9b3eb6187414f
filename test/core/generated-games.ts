// Random games that use every part of the engine. A game's rules are fixed by its seed, and what they do in a match is a
// function of the state, so any two ways of playing the same actions must agree.
import { createRandom, rulebook } from "knockon";
import { form } from "knockon/kit";

const rules = rulebook<any, any>();

const FEATURES = [
  "phases",
  "teams",
  "simultaneous",
  "triggers",
  "queue",
  "limits",
  "chance",
  "questions",
  "askAll",
  "deadlines",
  "anytime",
  "forms",
  "scripts",
  "idle",
  "secrets",
  "undo",
] as const;

export type Features = Partial<Record<(typeof FEATURES)[number], boolean>>;

/** Each match ends within this many actions, if not before. */
export const LONGEST = 60;

/** `forced` turns features on or off. The rest are drawn, and one game in four has none that needs a cascade. */
export function generateGame(seed: string, forced: Features = {}): any {
  const random = createRandom(seed);
  const bare = random.int(4) === 0;
  const BARE = ["phases", "teams", "simultaneous", "idle", "chance", "forms"];
  const drawn = FEATURES.map((name) => [name, random.int(2) === 0 && (!bare || BARE.includes(name))]);
  const has: Features = { ...Object.fromEntries(drawn), ...forced };
  const together = { a: !!has.simultaneous, b: !!has.simultaneous && random.int(2) === 0 };
  const isTogether = (ctx) => (has.phases ? together[ctx.phase] : together.a);

  /** Mixes a value into the state, so that any difference in what ran, or in what order, shows. */
  const mix = (state, value) => {
    for (const letter of JSON.stringify(value ?? null)) state.sum = (state.sum * 31 + letter.charCodeAt(0)) % 1_000_003;
    return state.sum;
  };
  const anySeat = (state, ctx) => mix(state, "seat") % ctx.seats;
  const someSeats = (state, ctx) => [...Array(ctx.seats).keys()].filter(() => mix(state, "some") % 3 > 0);
  const deadline = has.deadlines ? { withinMs: 1000, otherwise: () => 0 } : {};

  const reply = rules.choice({
    ...deadline,
    public: random.int(2) === 0,
    choices: (state, seat) => [0, 1, 2].slice(0, 1 + (state.coins[seat] % 3)),
    apply: (state, answer, ctx, about) => happen(state, ["reply", ctx.seat, answer, about], ctx, 1),
  });
  const spare = rules.choice({
    skipIfEmpty: true,
    choices: (state, seat) => (state.coins[seat] > 0 ? [0, 1] : []),
    apply(state, answer, ctx) {
      state.coins[answer % ctx.seats] = 0;
      mix(state, answer);
    },
  });

  const tale = rules.script({
    public: random.int(2) === 0,
    *run(flow, { seat, seats }: any) {
      const told: unknown[] = [];
      for (let i = yield* flow.read((state) => state.sum % 4); i > 0; i--) {
        const way = yield* flow.step("tale", (state, ctx) => happen(state, told, ctx, 1) ?? state.sum % 4);
        if (way === 0) told.push(yield* flow.ask(reply, seat, { i } as any));
        if (way === 1) told.push((yield* flow.ask(spare, seat)) ?? "skipped");
        if (way === 2 && has.askAll) told.push(yield* flow.askAll(reply, seats, { i } as any));
      }
      yield* flow.step("moral", (state) => void mix(state, told));
    },
  });

  const effects: ((state, ctx) => void)[] = [
    (_, ctx) => ctx.endTurn(),
    (state, ctx) => ctx.endTurn(anySeat(state, ctx)),
    (state, ctx) => isTogether(ctx) || ctx.extraTurn(anySeat(state, ctx)),
    (state, ctx) => isTogether(ctx) || ctx.skipTurn(anySeat(state, ctx)),
    (_, ctx) => ctx.reverseOrder(),
    (state, ctx) => mix(state, "out") % 6 === 0 && ctx.eliminate(anySeat(state, ctx)),
    (state, ctx) => mix(state, "end") % 20 === 0 && ctx.endGame({ winners: [anySeat(state, ctx)] }),
    (state, ctx) => (state.coins[anySeat(state, ctx)] = mix(state, "coins") % 3),
    (state, ctx) => ctx.emit({ type: mix(state, "emit") % 2 ? "ping" : "pong" }),
  ];
  if (has.phases) effects.push((_, ctx) => ctx.endPhase());
  if (has.chance) effects.push((state, ctx) => mix(state, ctx.random.int(6)));
  if (has.questions) effects.push((state, ctx) => ctx.ask(reply, anySeat(state, ctx), { sum: state.sum }));
  if (has.questions) effects.push((state, ctx) => ctx.ask(spare, anySeat(state, ctx)));
  if (has.askAll) effects.push((state, ctx) => ctx.askAll(reply, someSeats(state, ctx), { sum: state.sum }));
  if (has.scripts)
    effects.push((state, ctx) => ctx.run(tale, { seat: anySeat(state, ctx), seats: someSeats(state, ctx) }));

  /** Does up to `most` effects, which the state picks. `fuel` keeps one action from setting off too much. */
  function happen(state, cause, ctx, most: number): undefined {
    for (let i = mix(state, cause) % (most + 1); i > 0 && state.fuel > 0; i--, state.fuel--) {
      effects[mix(state, i) % effects.length](state, ctx);
    }
  }

  const action = (name: string, fields: object, ends: (state) => boolean) =>
    rules.action({
      public: random.int(2) === 0,
      ...fields,
      apply(state, input, ctx) {
        state.fuel = 6;
        happen(state, [name, ctx.seat, input], ctx, 3);
        if (ends(state)) ctx.endTurn();
        if (++state.actions >= LONGEST) ctx.endGame({ winners: [], scores: state.coins });
      },
    });
  // A seat with no coin is idle, in games where every turn is simultaneous.
  const isIdle = (state, seat) => has.idle && state.mayIdle && state.coins[seat] === 0;
  const actions: any = {
    go: action(
      "go",
      { choices: (state, seat) => (isIdle(state, seat) ? [] : [0, 1, 2]) },
      (state) => state.sum % 3 > 0,
    ),
  };
  if (has.forms) {
    const input = (state, seat) =>
      isIdle(state, seat)
        ? null
        : form.fields({ pile: form.one([1, 2]), cards: ({ pile }) => form.some(["a", "a", "b"], { max: pile }) });
    const refuse = (_, { pile, cards }) => (pile === 2 && cards.length === 0 ? "Take something." : undefined);
    actions.fill = action("fill", { input, refuse }, () => true);
  }
  if (has.anytime) {
    const choices = (state, seat) => (state.coins[seat] > 0 ? ["hey"] : []);
    actions.shout = action("shout", { anytime: true, choices, limit: { times: 2, per: "turn" } }, () => false);
  }
  if (has.limits) actions.once = action("once", { limit: { per: "round" } }, () => false);
  if (has.questions || has.askAll || has.scripts) Object.assign(actions, { reply, spare });

  const heard = ["ping", "pong", "turnStarted", "turnEnded", "phaseStarted", "phaseEnded", "seatEliminated"];
  const triggers = Array.from({ length: has.triggers ? 1 + random.int(4) : 0 }, (_, place) =>
    rules.trigger({
      id: `trigger-${place}`,
      on: random.pick(heard),
      guard: random.pick(["pair", "none"] as const),
      optional: !!has.questions && random.int(3) === 0,
      ...(has.limits && random.int(2) === 0 && { limit: { per: "turn" } }),
      ...(random.int(2) === 0 && { reactors: (state) => state.coins.map((_, owner) => ({ id: owner, owner })) }),
      when: (state) => state.fuel > 0,
      effect: (state, event, reactor: any, ctx) => happen(state, [place, event, reactor], ctx, 2),
    } as any),
  );
  // Where every turn is simultaneous, a turn in which all are idle passes, and this gives them something to do.
  const mayIdle = !!has.idle && together.a && (!has.phases || together.b);
  if (mayIdle) {
    const effect = (state, _event, _reactor, ctx) => {
      state.coins = state.coins.map((coins, seat) => coins || (seat + ctx.turn) % 2);
    };
    triggers.push(rules.trigger({ id: "wages", on: "turnStarted", effect }) as any);
  }

  return rules.game({
    id: "generated",
    version: 1,
    seats: { min: 2, max: 4 },
    cascade: { order: has.queue ? "queue" : "depth-first" },
    setup: ({ seats, random }) => ({
      sum: random.int(1000),
      fuel: 2,
      actions: 0,
      mayIdle,
      coins: Array.from({ length: seats }, (_, seat) => (seat + 1) % 3),
      secret: random.int(4),
    }),
    actions,
    triggers,
    onTimeout: () => ({ type: "go", input: 0 }),
    ...(has.scripts && { scripts: { tale } }),
    ...(has.teams && { team: (seat) => seat % 2 }),
    ...(has.undo && { undo: random.pick(["turn", "last"] as const) }),
    ...(has.phases
      ? { phases: { a: { simultaneous: together.a, next: "b" }, b: { simultaneous: together.b, next: "a" } } }
      : { simultaneous: together.a }),
    ...(has.secrets && {
      view: (state) => ({ ...state, secret: null }),
      viewEvent: (event) => event,
      sample: (view, _seat, random) => ({ ...view, secret: random.int(4) }),
    }),
  } as any);
}
