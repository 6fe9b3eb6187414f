import { LANES_CARDS, LANES_DECKS, LANES_LIMITS, lanes } from "knockon/games";
import { scenario } from "knockon/testing";
import { describe, expect, test } from "vitest";
import {
  attack,
  cardsInPlay,
  damage,
  deploy,
  drone,
  hulls,
  intercept,
  move,
  nextRound,
  PASS,
  play,
  table,
} from "./table.ts";

const inputs = (match, type) => match.legalActions().flatMap((action) => (action.type === type ? [action.input] : []));

describe("the opening", () => {
  test("each deck has 30 cards, and every card but the Gnat is in one", () => {
    expect(Object.values(LANES_DECKS).map((deck) => deck.length)).toEqual([30, 30]);
    const dealt = Object.values(LANES_DECKS).flat();
    expect(Object.keys(LANES_CARDS).filter((card) => !dealt.includes(card))).toEqual(["gnat"]);
    expect(new Set(dealt).size).toBeGreaterThanOrEqual(36);
  });

  test("the options choose each seat's deck", () => {
    const { state } = scenario(lanes, { options: { firstDeck: "bastion", secondDeck: "swarm" } });
    expect([...state.decks[0], ...state.hands[0]].sort()).toEqual(LANES_DECKS.bastion.toSorted());
    expect([...state.decks[1], ...state.hands[1]].sort()).toEqual(LANES_DECKS.swarm.toSorted());
    expect(() => scenario(lanes, { options: { firstDeck: "armada" } })).toThrow("options.firstDeck");
  });

  test("the first round starts as every other does", () => {
    const match = scenario(lanes).expectSteps("setup", "Round 1 starts");
    expect(match.state.ships).toMatchObject([
      { hull: 20, energy: 2 },
      { hull: 20, energy: 2 },
    ]);
    expect(match.match.active).toEqual([0]);
  });
});

describe("rounds", () => {
  test("only two passes in a row end one, and the first of the two leads the next", () => {
    const match = table({ mine: ["dart"], theirs: ["sentry 2"] })
      .play(PASS)
      .play(move("xsentry", 1));
    match.play(move("dart", 1)).play(PASS).expectSteps("Pass");
    match.play(PASS).expectSteps("Pass, ending the round", "Round 2 starts");
    expect(match.match.active).toEqual([1]);
  });

  test("a round readies drones, refills shields and energy, and draws, but mends no hull", () => {
    const match = table({ mine: ["dart"], theirs: ["sentry"] }).play(attack("dart", "xsentry"));
    expect(drone(match, "xsentry")).toMatchObject({ shield: 0, hull: 1 });
    nextRound(match);
    expect(drone(match, "xsentry")).toMatchObject({ shield: 1, hull: 1 });
    expect(drone(match, "dart").ready).toBe(true);
    expect(match.state.ships.map(({ energy }) => energy)).toEqual([3, 3]);
    expect(match.state.hands.map((hand) => hand.length)).toEqual([1, 1]);
  });

  test.each([
    [[7, 9], [1]],
    [[9, 9], []],
  ])("after round 15, hulls of %j give the winners %j", (left, winners) => {
    const match = table({}).arrange(({ ships }) => {
      [ships[0].hull, ships[1].hull] = left;
    });
    for (let round = 1; round < 15; round++) nextRound(match);
    expect(match.state.ships[0].energy).toBe(LANES_LIMITS.energy);
    expect(match.match.outcome).toBeNull();
    expect(nextRound(match).match.outcome).toEqual({ winners, scores: left });
  });
});

describe("cards", () => {
  test("a card costs energy, and two copies are one choice", () => {
    const match = table({ hand: ["dart", "dart", "titan"] }).arrange((state) => (state.ships[0].energy = 4));
    expect(inputs(match, "deploy")).toEqual([0, 1, 2].map((lane) => ({ card: "dart", lane })));
    match.play(deploy("dart", 1)).expectSteps("Deploy Dart in the middle lane");
    expect(match.events.map(({ type }) => type)).toEqual(["cardPlayed", "deployed", "laneEntered"]);
    expect(match.state.ships[0].energy).toBe(3);
    expect(match.state.hands[0]).toEqual(["dart", "titan"]);
  });

  test("a lane holds four drones a side, and one mine", () => {
    const full = ["gnat 1", "gnat 1", "gnat 1", "gnat 1", "dart 0", "limpet 0"];
    const match = table({ mine: full, hand: ["dart", "scramble", "limpet"] });
    expect(inputs(match, "deploy").map(({ lane }) => lane)).toEqual([0, 2]);
    expect(inputs(match, "play").map(({ card, lane }) => `${card} ${lane}`)).toEqual([
      "scramble 0",
      "scramble 2",
      "limpet 1",
      "limpet 2",
    ]);
    expect(inputs(match, "move").filter(({ drone }) => drone === "dart")).toEqual([]);
  });

  test("a tactic with nothing to work on cannot be played", () => {
    expect(inputs(table({ hand: ["zap", "flak", "frenzy", "salvage"] }), "play")).toEqual([]);
  });

  test("a hand stops at ten, and an empty deck is refilled from the discards", () => {
    const match = table({ hand: Array(10).fill("zap") }).arrange((state) => {
      state.decks[1] = [];
      state.discards[1] = ["flak", "flak", "flak"];
    });
    nextRound(match);
    expect(match.state.hands[0]).toHaveLength(10);
    expect([match.state.hands[1], match.state.decks[1], match.state.discards[1]]).toEqual([
      ["flak"],
      ["flak", "flak"],
      [],
    ]);
  });
});

describe("moving and attacking", () => {
  test("a drone moves to the next lane, which exhausts it", () => {
    const match = table({ mine: ["dart 0"] });
    expect(inputs(match, "move")).toEqual([{ drone: "dart", lane: 1 }]);
    match.play(move("dart", 1));
    expect(match.events.map(({ type, lane }) => `${type} ${lane}`)).toEqual(["laneLeft 0", "moved 1", "laneEntered 1"]);
    expect(match.play(PASS).legalActions()).toEqual([PASS]);
  });

  test("a drone attacks in its own lane, and damage and destruction are one step", () => {
    const match = table({ mine: ["titan"], theirs: ["sentry", "echo 1"] });
    expect(inputs(match, "attack").map(({ target }) => target)).toEqual(["ship", "xsentry"]);
    match.play(attack("titan", "xsentry")).expectSteps("Titan attacks Sentry");
    expect(match.events.map(({ type }) => type)).toEqual(["attacked", "damaged", "destroyed"]);
    expect(match.state.discards[1]).toEqual(["sentry"]);
  });

  test("a ship at 0 loses", () => {
    const match = table({ mine: ["dart"] }).arrange((state) => (state.ships[1].hull = 1));
    expect(match.play(attack("dart")).match.outcome).toEqual({ winners: [0], scores: [20, 0] });
  });
});

describe("interception", () => {
  const threatened = () =>
    table({ mine: ["dart"], theirs: ["thorn", "jammer 1", "hive", "titan"] }).play(attack("dart"));

  test("the defender chooses among its ready drones in the lane that are at least as fast", () => {
    const match = threatened();
    expect(match.match.active).toEqual([1]);
    expect(inputs(match, "intercept")).toEqual(["xthorn", "xtitan", null]);
    expect(hulls(match)).toEqual([20, 20]);
  });

  test("the interceptor takes the blow and stays ready, and its seat acts next", () => {
    const match = threatened().play(intercept("xthorn"));
    match.expectSteps("Thorn intercepts Dart", "Thorn strikes back xthorn<dart");
    expect(hulls(match)).toEqual([20, 20]);
    expect(drone(match, "xthorn").ready).toBe(true);
    expect(match.match).toMatchObject({ active: [1], current: 1, choice: null });
  });

  test("the defender may let it through", () => {
    expect(hulls(threatened().play(intercept(null)))).toEqual([20, 18]);
  });

  test("an exhausted drone cannot intercept, so nobody is asked", () => {
    const match = table({ mine: ["dart"], theirs: ["sentry"] })
      .play(PASS)
      .play(attack("xsentry"))
      .play(attack("dart"));
    expect(match.match.choice).toBeNull();
    expect(hulls(match)).toEqual([19, 18]);
  });
});

describe("cascades", () => {
  test("Resupply with two Echo drones is five steps, which draw 3, 1, 1, 1 and 1", () => {
    const match = table({ mine: ["echo", "echo 1"], hand: ["resupply"] }).play(play("resupply"));
    match.expectSteps(
      "Play Resupply",
      "Echo draws a card echo<system",
      "Echo draws a card echo2<echo",
      "Echo draws a card echo<echo2",
      "Echo draws a card echo2<system",
    );
    expect(match.steps.map(({ stateAfter }) => stateAfter.hands[0].length)).toEqual([3, 4, 5, 6, 7]);
  });

  test("the dead leave together, before any of their abilities", () => {
    const match = table({ hand: ["flak"], theirs: ["pod", "pod", "firefly"] }).play(play("flak", { lane: 0 }));
    expect(match.steps[0].stateAfter.drones).toEqual([]);
    expect(cardsInPlay(match)).toEqual(["gnat", "gnat", "gnat", "gnat"]);
  });

  test("a drone hears each of several deaths and arrivals in one cascade", () => {
    const match = table({ mine: ["turret"], theirs: ["scavenger 1"], theirHand: ["scramble"] });
    match.play(PASS).play(play("scramble", { lane: 0 }));
    const launched = LANES_CARDS.scramble.effects[0].amount;
    expect(damage(match)).toHaveLength(launched);
    expect(drone(match, "xscavenger").attack).toBe(LANES_CARDS.scavenger.attack + launched);
    expect(match.state.discards[1]).toEqual(["scramble"]);
  });

  test("two Thorns stop once each has answered the other", () => {
    const match = table({ mine: ["thorn"], theirs: ["thorn"] }).play(attack("thorn", "xthorn"));
    expect(damage(match)).toEqual(["xthorn 1", "thorn 1", "xthorn 1"]);
  });
});
