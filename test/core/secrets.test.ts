import { act, canUndo, createRandom, imagine, preview, situationFor, stepsFor, UNDO, unwrap, viewFor } from "knockon";
import { drawCards, kitFor } from "knockon/kit";
import { describe, expect, test } from "vitest";
import { does, failure, PASS, rules, table, toy } from "./toy.ts";

const kit = kitFor(rules);

const CARDS = ["trap", ..."abcde"].map((name) => `secret-${name}`);
const scripts = {
  walk(state, ctx) {
    state.steps++;
    ctx.emit({ type: "walked" });
  },
  rest: (state) => state.steps--,
  roll: (state, ctx) => state.log.push(ctx.random.int(6)),
  draw: (state, ctx) =>
    ctx.emit({ type: "drawn", seat: ctx.seat, cards: drawCards(state.deck, state.hands[ctx.seat], 1) }),
  discard: (state, ctx) => drawCards(state.hands[ctx.seat], state.pile, 1),
};
const trap = (effect) =>
  rules.trigger({
    id: "secret-ambush",
    on: "walked",
    reactors: (state) => (state.hands[1].includes("secret-trap") ? [{ id: "secret-trap", owner: 1 }] : []),
    effect,
  });
const cards = (more = {}) =>
  toy(scripts, {
    setup: () => ({ log: [], steps: 0, deck: CARDS.slice(4), hands: [CARDS.slice(2, 4), CARDS.slice(0, 2)], pile: [] }),
    ...kit.zones({ zones: { deck: "hidden", hands: "owner", pile: "public" }, cards: () => CARDS } as any),
    viewEvent: kit.eventForms({
      walked: "public",
      sprung: "hidden",
      drawn: { seenBy: (event) => event.seat, hide: ["cards"] },
    } as any),
    undo: "turn",
    ...more,
  });
const swapTrap = (state) => {
  [state.hands[1][0], state.deck[0]] = [state.deck[0], state.hands[1][0]];
};

describe("zones", () => {
  test("hide cards and keep counts", () => {
    const match = table(cards()).play(does("discard"));
    expect(match.view(0)).toMatchObject({
      deck: [null, null],
      hands: [["secret-b"], [null, null]],
      pile: ["secret-c"],
    });
    expect(match.view(null).hands).toEqual([[null], [null, null]]);
  });

  test("give samples that agree with the view, hold each card once, and vary", () => {
    const game = cards();
    const situation = situationFor(game, table(game).play(does("discard")).match, 0);
    const before = structuredClone(situation);
    const random = createRandom("samples");
    const deals = new Set();
    for (let i = 0; i < 300; i++) {
      const { match } = imagine<any>(game, situation, random);
      expect(viewFor(game, match, 0)).toEqual(situation.view);
      expect([match.state.deck, match.state.hands, match.state.pile].flat(2).sort()).toEqual(CARDS.toSorted());
      deals.add(JSON.stringify(match.state));
    }
    expect(deals.size).toBe(24);
    expect(situation).toEqual(before);
  });

  test("keep each seat's own cards apart, and show those that are face up", () => {
    const { view, sample } = kit.zones({
      zones: { decks: "hidden", hands: "owner" },
      perSeat: true,
      cards: (_view, owner) => (owner === 0 ? [1, 2, 3] : [7, 8, 9]),
      faceUp: (card) => card === 9,
    } as any);
    const seen = view({ decks: [[1, 2], [7]], hands: [[3], [8, 9]] }, 0);
    expect(seen).toEqual({ decks: [[null, null], [null]], hands: [[3], [null, 9]] });
    const state = sample(seen, 0, createRandom("apart"));
    expect([state.decks[0].sort(), [...state.decks[1], ...state.hands[1]].sort()]).toEqual([
      [1, 2],
      [7, 8, 9],
    ]);
  });

  test("drawCards reshuffles, and stops when there is nothing left", () => {
    const [deck, pile, hand] = [[1], [2, 3], []];
    expect(drawCards(deck, hand, 5, { pile, random: createRandom("draw") }).sort()).toEqual([1, 2, 3]);
    expect([deck, pile, hand[0]]).toEqual([[], [], 1]);
  });
});

describe("steps for a viewer", () => {
  test("an event has a private and a public form", () => {
    const game = cards();
    const { steps } = table(game).play(does("draw"));
    expect(stepsFor(game, steps, 0)[0].events).toEqual([{ type: "drawn", seat: 0, cards: ["secret-e"] }]);
    expect(stepsFor(game, steps, 1)[0].events).toEqual([{ type: "drawn", seat: 0 }]);
  });

  test("with view alone, events, inputs and labels are private", () => {
    const bid = rules.action({
      choices: () => [4711],
      label: (_state, amount) => `bids ${amount}`,
      apply: (_s, amount, ctx) => ctx.emit({ type: "bid", amount }),
    });
    const game = toy({}, { actions: { bid }, view: () => ({}) });
    const { steps } = table(game).play({ type: "bid", input: 4711 });
    expect(stepsFor(game, steps, 1)).toEqual([
      { type: "action", label: "action", seat: 0, depth: 0, cause: null, events: [], stateAfter: {} },
    ]);
    expect(stepsFor(game, steps, 0)[0].action).toEqual({ type: "bid", input: 4711 });
    const named = toy({}, { actions: { bid: { ...bid, public: "type" } }, view: () => ({}) });
    expect(stepsFor(named, steps, 1)).toEqual([{ ...stepsFor(game, steps, 1)[0], label: "bid" }]);
    const open = toy({}, { actions: { bid: { ...bid, public: (_step, viewer) => viewer === 1 } }, view: () => ({}) });
    expect([1, null].map((viewer) => stepsFor(open, steps, viewer)[0].label)).toEqual(["bids 4711", "action"]);
  });

  test.each([
    ["does nothing that shows", (_s, _e, _r, ctx) => ctx.emit({ type: "sprung" })],
    ["loops until it is halted", (_s, _e, _r, ctx) => ctx.emit({ type: "sprung" }), true],
  ])("a hidden trigger that %s leaves no trace", (_name, effect, loops = false) => {
    const loop = rules.trigger({ id: "secret-loop", on: "sprung", guard: "none", effect });
    const game = cards({ triggers: loops ? [trap(effect), loop] : [trap(effect)] });
    const armed = table(game).play(does("walk")).steps;
    const unarmed = table(game).arrange(swapTrap).play(does("walk")).steps;
    expect(armed.length).toBeGreaterThan(unarmed.length);
    expect(stepsFor(game, armed, 0)).toEqual(stepsFor(game, unarmed, 0));
  });

  test("the children of a dropped step hang on the nearest that is left, unnamed", () => {
    const fall = rules.trigger({ id: "secret-fall", on: "sprung", effect: (state) => state.steps-- });
    const game = cards({ triggers: [trap((_s, _e, _r, ctx) => ctx.emit({ type: "sprung" })), fall] });
    const seen = stepsFor(game, table(game).play(does("walk")).steps, null);
    expect(seen.map(({ label, cause, depth }) => [label, cause, depth])).toEqual([
      ["action", null, 0],
      ["trigger", 0, 1],
    ]);
    expect(JSON.stringify(seen)).not.toContain("secret");
  });

  test("a situation has no generator, and no use of another seat's hidden card", () => {
    const game = cards({ triggers: [{ ...trap(() => {}), limit: { per: "match" } }] });
    const { match } = table(game).play(does("walk"));
    expect(JSON.stringify(situationFor(game, match, 0))).not.toMatch(/trap|ambush|random|drawn/);
    expect(JSON.stringify(situationFor(game, match, 1))).toContain("ambush");
  });
});

describe("preview", () => {
  const previewOf = (game, match, name) => unwrap(preview(game, situationFor(game, match.match, 0), does(name)));

  test("is the real steps where nothing is hidden", () => {
    const game = cards();
    const { match } = table(game);
    const steps = stepsFor(game, unwrap(act(game, match, 0, does("walk"))).steps, 0);
    expect(previewOf(game, { match }, "walk")).toEqual({ steps, stopped: null });
  });

  test("stops where chance, a secret or a choice decides", () => {
    const gamble = rules.trigger({
      id: "gamble",
      on: "walked",
      effect: (state, _e, _r, ctx) => scripts.roll(state, ctx),
    });
    const stop = (triggers, name) => {
      const game = cards({ triggers });
      const { steps, stopped } = previewOf(game, table(game), name);
      return [steps.length, stopped];
    };
    expect(stop([gamble], "walk")).toEqual([1, "chance"]);
    expect(stop([], "draw")).toEqual([0, "secret"]);
    expect(stop([trap((state) => state.steps--)], "walk")).toEqual([1, "secret"]);
    expect(stop([{ ...gamble, optional: true }], "walk")).toEqual([1, "choice"]);
  });

  test("is the same whether or not the trap is there, and refuses what act would", () => {
    const game = cards({ triggers: [trap((state) => state.steps--)] });
    expect(previewOf(game, table(game), "walk")).toEqual(previewOf(game, table(game).arrange(swapTrap), "walk"));
    expect(failure(preview(game, situationFor(game, table(game).match, 0), does("fly"))).code).toBe("illegal-action");
  });

  test("needs sample", () => {
    const game = cards({ sample: undefined });
    expect(failure(preview(game, situationFor(game, table(game).match, 0), PASS)).code).toBe("no-sample");
  });
});

describe("undo", () => {
  test("takes a seat's actions back one by one", () => {
    const match = table(cards());
    const opening = match.match;
    match.play(does("walk")).play(does("walk"));
    expect(failure(match.attempt(UNDO, 1)).code).toBe("no-undo");
    expect(match.play(UNDO).state.steps).toBe(1);
    expect(match.play(UNDO).match).toEqual(opening);
    expect(failure(match.attempt(UNDO)).code).toBe("no-undo");
  });

  test.each(["roll", "draw", "discard", "pass"])("is refused after %s", (name) => {
    const match = table(cards()).play(does("walk")).play(does(name));
    expect(failure(match.attempt(UNDO, 0)).code).toBe("no-undo");
  });

  test("is refused after probing for a trap, even one that was not there", () => {
    const match = table(cards({ triggers: [trap((state) => state.steps--)] })).arrange(swapTrap);
    expect(match.play(does("rest")).attempt(UNDO).ok).toBe(true);
    expect(failure(match.play(does("walk")).attempt(UNDO)).message).toMatch(/secret/);
  });

  test("needs the game's leave, and by 'last' outlives the turn until another seat acts", () => {
    expect(failure(table(toy(scripts)).play(PASS).attempt(UNDO, 0)).message).toBe("toy does not allow undo.");
    const game = toy(scripts, { undo: "last" });
    const passed = unwrap(table(game).attempt(PASS));
    expect([canUndo(game, passed, 0), canUndo(game, passed, 1)]).toEqual([true, false]);
    expect(failure(table(game).play(PASS).play(PASS).attempt(UNDO, 0)).code).toBe("no-undo");
  });
});
