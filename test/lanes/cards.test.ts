import { LANES_CARDS, lanesAttack, lanesSpeed } from "knockon/games";
import { expect, test } from "vitest";
import {
  attack,
  cardsInPlay,
  damage,
  deploy,
  drone,
  hulls,
  intercept,
  may,
  move,
  nextRound,
  PASS,
  play,
  table,
} from "./table.ts";

const attackOf = (match, id) => lanesAttack(match.state, drone(match, id));
const speedOf = (match, id) => lanesSpeed(match.state, drone(match, id));

/** For a drone with no text: what it does to an open ship, and who in the other lanes is fast enough to stop it. */
const plain = (card, dealt, tooSlow, fastEnough) => () => {
  expect(hulls(table({ mine: [card], theirs: [tooSlow] }).play(attack(card)))).toEqual([20, 20 - dealt]);
  expect(
    table({ mine: [card], theirs: [fastEnough] })
      .play(attack(card))
      .legalActions(),
  ).toContainEqual(intercept(`x${fastEnough}`));
};

const SCENARIOS = {
  gnat: plain("gnat", 1, "turret", "titan"),
  dart: plain("dart", 2, "turret", "titan"),
  hornet: plain("hornet", 2, "sentry", "phantom"),
  sentry: plain("sentry", 1, "dart", "skimmer"),
  titan: plain("titan", 4, "hive", "dart"),
  firefly() {
    const match = table({ mine: ["dart", "titan", "echo 1"], theirs: ["firefly"] }).play(attack("dart", "xfirefly"));
    expect(damage(match)).toEqual(["xfirefly 2", "dart 1", "titan 1"]);
    expect(cardsInPlay(match)).toEqual(["titan", "echo"]);
  },
  skimmer() {
    const match = table({ mine: ["skimmer"] });
    expect(drone(match.play(move("skimmer", 1)), "skimmer").ready).toBe(true);
    expect(drone(match.play(PASS).play(move("skimmer", 2)), "skimmer").ready).toBe(false);
    expect(drone(nextRound(match).play(PASS).play(move("skimmer", 1)), "skimmer").ready).toBe(true);
  },
  pod() {
    const match = table({ mine: ["titan 2"], theirs: ["pod 2"] }).play(attack("titan", "xpod"));
    expect(match.state.drones.slice(1)).toMatchObject(Array(2).fill({ card: "gnat", owner: 1, lane: 2 }));
  },
  scavenger() {
    const match = table({ mine: ["scavenger"], hand: ["flak"], theirs: ["scavenger 1", "gnat", "gnat", "dart"] });
    match
      .play(play("flak", { lane: 0 }))
      .expectSteps("Play Flak in the left lane", ...Array(3).fill("Scavenger feeds on the wreck xscavenger<xgnat"));
    expect([attackOf(match, "scavenger"), attackOf(match, "xscavenger")]).toEqual([1, 4]);
  },
  sapper() {
    const asked = () => table({ mine: ["sapper"], theirs: ["hive", "dart"] }).play(attack("sapper", "xhive"));
    expect(asked().legalActions()).toEqual([may(true), may(false)]);
    expect(cardsInPlay(asked().play(may(false)))).toEqual(["sapper", "hive", "dart"]);
    expect(damage(asked().play(may(true)))).toEqual(["xhive 2", "xdart 2"]);
    expect(cardsInPlay(asked().play(may(true)))).toEqual(["hive"]);
    expect(table({ mine: ["sapper"] }).play(attack("sapper")).match.choice).toBeNull();
  },
  beacon() {
    const match = table({ mine: ["beacon", "dart", "gnat 1"], theirs: ["titan"] });
    expect(["beacon", "dart", "gnat", "xtitan"].map((id) => attackOf(match, id))).toEqual([1, 3, 1, 4]);
    expect(attackOf(match.play(PASS).play(attack("xtitan", "beacon")), "dart")).toBe(2);
  },
  lancer() {
    const match = table({ hand: ["lancer"], theirs: ["titan", "sentry", "echo", "gnat 1"] }).play(deploy("lancer"));
    expect(damage(match)).toEqual(["xsentry 2"]);
  },
  raider() {
    expect(table({ mine: ["raider"] }).play(attack("raider")).state.hands).toEqual([["dart"], []]);
  },
  hive() {
    expect(cardsInPlay(nextRound(table({ mine: ["hive"] })))).toEqual(["hive", "gnat"]);
    nextRound(table({ mine: ["hive", "dart", "dart", "dart"] })).expectSteps(
      "Pass, ending the round",
      "Round 2 starts",
    );
  },
  queen() {
    const match = table({ hand: ["queen", "dart"], theirHand: ["sentry"] });
    expect(hulls(match.play(deploy("queen")).play(deploy("sentry")))).toEqual([20, 19]);
    expect(hulls(match.play(deploy("dart")))).toEqual([20, 18]);
  },
  salvage() {
    const match = table({ mine: ["pod"], hand: ["salvage"] }).play(play("salvage", { target: "pod" }));
    expect(cardsInPlay(match)).toEqual(["gnat", "gnat"]);
    expect([match.state.hands[0].length, match.state.ships[0].energy]).toEqual([2, 11]);
  },
  zap() {
    const match = table({ mine: ["dart"], hand: ["zap"], theirs: ["titan 2"] });
    expect(match.attempt(play("zap", { target: "dart" })).ok).toBe(false);
    expect(drone(match.play(play("zap", { target: "xtitan" })), "xtitan")).toMatchObject({ shield: 0, hull: 4 });
  },
  overdrive() {
    const match = table({ mine: ["dart"], hand: ["overdrive"] }).play(play("overdrive", { target: "dart" }));
    expect([attackOf(match, "dart"), speedOf(match, "dart")]).toEqual([4, 4]);
    nextRound(match).expectSteps("Pass, ending the round", "Overdrive wears off overdrive-2<system", "Round 2 starts");
    expect([attackOf(match, "dart"), speedOf(match, "dart")]).toEqual([2, 2]);
  },
  encore() {
    const match = table({ mine: ["dart"], hand: ["encore"] })
      .play(attack("dart"))
      .play(PASS);
    match
      .play(play("encore", { target: "dart" }))
      .play(PASS)
      .play(attack("dart"));
    expect([hulls(match), match.state.hands[0]]).toEqual([[20, 16], ["dart"]]);
  },
  scramble() {
    expect(cardsInPlay(table({ hand: ["scramble"] }).play(play("scramble", { lane: 1 })))).toEqual([
      "gnat",
      "gnat",
      "gnat",
    ]);
    const crowded = table({ mine: ["dart", "dart", "dart"], hand: ["scramble"] });
    expect(crowded.play(play("scramble", { lane: 0 })).state.drones).toHaveLength(4);
  },
  frenzy() {
    const match = table({ mine: ["dart", "gnat 2"], theirs: ["sentry"], hand: ["frenzy"] }).play(play("frenzy"));
    expect(["dart", "gnat", "xsentry"].map((id) => [attackOf(match, id), speedOf(match, id)])).toEqual([
      [3, 3],
      [2, 3],
      [1, 3],
    ]);
  },
  limpet() {
    const match = table({ hand: ["limpet"], theirs: ["warden"] }).play(play("limpet", { lane: 0 }));
    expect(damage(match.play(attack("xwarden")))).toEqual(["ship-0 3", "xwarden 4"]);
    expect(match.state).toMatchObject({ drones: [], mines: [], discards: [["limpet"], ["warden"]] });
  },
  echo() {
    expect(nextRound(table({ mine: ["echo"] })).state.hands.map((hand) => hand.length)).toEqual([2, 1]);
  },
  thorn() {
    const match = table({ mine: ["hornet"], theirs: ["thorn"], hand: ["zap"] });
    expect(damage(match.play(attack("hornet", "xthorn")))).toEqual(["xthorn 2", "hornet 1"]);
    expect(damage(table({ theirs: ["thorn"], hand: ["zap"] }).play(play("zap", { target: "xthorn" })))).toHaveLength(1);
  },
  dynamo() {
    const asked = () => nextRound(table({ theirs: ["dynamo"] }));
    expect(asked().match).toMatchObject({ active: [1], choice: { type: "@may" } });
    expect(asked().play(may(true)).state.ships[1]).toMatchObject({ hull: 19, energy: 5 });
    expect(asked().play(may(false)).match).toMatchObject({
      active: [0],
      state: { ships: [{}, { hull: 20, energy: 3 }] },
    });
  },
  jammer() {
    const match = table({ mine: ["hornet", "hive", "dart 1"], theirs: ["jammer"] });
    expect(["hornet", "hive", "dart", "xjammer"].map((id) => speedOf(match, id))).toEqual([2, 0, 2, 2]);
    expect(match.play(attack("hornet")).legalActions()).toContainEqual(intercept("xjammer"));
  },
  bulwark() {
    const lane = () => table({ mine: ["gnat", "dart"], theirs: ["bulwark", "sentry"] });
    expect(damage(lane().play(attack("dart", "xsentry")))).toEqual(["xsentry 1"]);
    expect(damage(lane().play(attack("gnat", "xsentry")))).toEqual([]);
    expect(damage(lane().play(attack("dart", "xbulwark")))).toEqual(["xbulwark 2"]);
  },
  phantom() {
    const match = table({ mine: ["titan", "dart"], theirs: ["phantom"] }).play(attack("titan", "xphantom"));
    expect(match.events.at(-1)).toEqual({ type: "prevented", subject: "xphantom", source: "xphantom", amount: 4 });
    expect(damage(match.play(PASS).play(attack("dart", "xphantom")))).toEqual(["xphantom 2"]);
    expect(damage(nextRound(match).play(PASS).play(attack("titan", "xphantom")))).toEqual([]);
  },
  coil() {
    const match = table({ mine: ["coil"], hand: ["surge"], theirs: ["hive", "pod"] });
    expect(damage(match.play(play("surge")))).toEqual(["xpod 1"]);
    expect(damage(nextRound(match))).toEqual(["xpod 1"]);
  },
  warden() {
    const match = table({ mine: ["hive 1", "dart 0"], theirs: ["warden 1"] });
    expect(damage(match.play(move("dart", 1)))).toEqual([]);
    expect(damage(match.play(PASS).play(move("hive", 2)))).toEqual(["hive 2"]);
  },
  turret() {
    const match = table({ mine: ["hive 1"], hand: ["pod"], theirs: ["turret"] });
    expect(damage(match.play(move("hive", 0)))).toEqual(["hive 1"]);
    expect(damage(match.play(PASS).play(deploy("pod", 1)))).toEqual([]);
  },
  railgun() {
    const match = table({ mine: ["railgun", "echo"], hand: ["resupply"] }).play(play("resupply"));
    expect(damage(match)).toEqual(["ship-1 1", "ship-1 1"]);
  },
  surge() {
    expect(table({ hand: ["surge"] }).play(play("surge")).state.ships[0].energy).toBe(12);
  },
  tractor() {
    const match = table({ mine: ["warden", "tripwire 1"], hand: ["tractor"], theirs: ["titan"] });
    match.play(play("tractor", { target: "xtitan", lane: 1 }));
    expect(match.steps.map(({ label }) => label)).toEqual([
      "Play Tractor on Titan, into the middle lane",
      "Warden fires a parting shot",
      "Tripwire goes off",
    ]);
    expect(drone(match, "xtitan")).toMatchObject({ lane: 1, ready: false, hull: 1 });
  },
  resupply() {
    const match = table({ hand: ["resupply"] }).play(play("resupply"));
    expect([match.state.hands[0], match.state.discards[0]]).toEqual([["dart", "dart", "dart"], ["resupply"]]);
  },
  patch() {
    const match = table({ hand: ["patch", "patch"] }).arrange(({ ships }) => (ships[0].hull = 14));
    expect(hulls(match.play(play("patch")))).toEqual([18, 20]);
    expect(hulls(match.play(PASS).play(play("patch")))).toEqual([20, 20]);
    expect(match.state.hands[0]).toHaveLength(2);
  },
  barrage() {
    const match = table({ mine: ["sentry"], hand: ["barrage"], theirs: ["dart", "titan"] });
    expect(damage(match.play(play("barrage", { lane: 0 })))).toEqual([]);
    expect(damage(nextRound(match.play(move("xdart", 1))))).toEqual(["xtitan 3"]);
    expect(match.state.fuses).toEqual([]);
  },
  torpedo() {
    const match = table({ hand: ["torpedo"] }).play(play("torpedo"));
    expect(hulls(nextRound(match))).toEqual([20, 20]);
    expect(hulls(nextRound(match))).toEqual([20, 14]);
  },
  flak() {
    const match = table({ mine: ["sentry"], hand: ["flak"], theirs: ["dart", "hive", "gnat 1"] });
    expect(damage(match.play(play("flak", { lane: 0 })))).toEqual(["xdart 2", "xhive 2"]);
  },
  tripwire() {
    const match = table({ mine: ["dart 1"], hand: ["hornet"], theirs: ["tripwire"] }).play(move("dart", 0));
    expect(match.steps[1].events.map(({ type }) => type)).toEqual(["mineSpent", "damaged", "destroyed"]);
    expect(damage(match.play(PASS).play(deploy("hornet")))).toEqual([]);
  },
  cluster() {
    const match = table({ hand: ["scramble"], theirs: ["cluster"] }).play(play("scramble", { lane: 0 }));
    expect(match.steps).toHaveLength(2);
    expect(match.state).toMatchObject({ drones: [], mines: [] });
  },
};

test.each(Object.keys(LANES_CARDS))("%s", (card) => SCENARIOS[card]());

test("a card's text has every number of its effects", () => {
  for (const { name, text, effects, ability, aura, ward, delay } of Object.values(LANES_CARDS)) {
    const parts = [delay > 1 && { delay }, ...(effects ?? ability?.effects ?? []), aura, ward];
    const numbers = parts.flatMap((part) => Object.values(part || {})).filter(Number.isFinite);
    expect((text.match(/\d+/g) ?? []).map(Number), name).toEqual(numbers.map(Math.abs));
  }
});
