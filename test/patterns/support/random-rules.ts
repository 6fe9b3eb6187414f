import type { Random } from "knockon";
import type { Rule, RuleSet } from "knockon/patterns";

export const KINDS = ["shape", "run", "group", "near"] as const;

function randomRule(id: string, kind: string, tiles: string[], random: Random): Rule {
  const maybe = <T>(value: T) => (random.int(2) ? value : undefined);
  const some = () => (random.int(3) ? random.pick(tiles) : [random.pick(tiles), random.pick(tiles)]);
  const offset = () => [random.int(3) - 1, random.int(3) - 1] as const;
  const produceAt = maybe(random.pick(["changed", offset(), [offset(), offset(), offset()]] as const));
  const basics = {
    id,
    priority: maybe(random.int(3)),
    produce: random.int(4) ? random.pick(tiles) : undefined,
    produceAt,
  };
  const keep = random.int(4) === 0;
  if (kind === "run") {
    const directions = maybe(
      random.shuffle(["horizontal", "vertical", "diagonal"] as const satisfies string[]).slice(random.int(3)),
    );
    return { ...basics, run: 2 + random.int(3), of: maybe(some()), directions, keep };
  }
  if (kind === "group") return { ...basics, group: 1 + random.int(10), of: maybe(some()), diagonal: maybe(true), keep };
  if (kind === "near") {
    const metric = maybe(random.pick(["euclidean", "manhattan", "chebyshev"] as const));
    const kept = (["of", "around"] as const).filter(() => random.int(3) === 0);
    return {
      ...basics,
      near: 1 + random.int(3),
      of: some(),
      around: some(),
      radius: random.pick([1, 1.5, 2, 3]),
      metric,
      keep: kept,
    };
  }
  const [width, height] = [1 + random.int(3), 1 + random.int(3)];
  const anchor = [random.int(width), random.int(height)] as const;
  const letter = (x: number, y: number) =>
    random.pick([...(x === anchor[0] && y === anchor[1] ? "AABC_" : ".....AABC_")]);
  const entry = () => random.pick([some(), some(), some(), { not: some() }, { same: true as const }, { same: some() }]);
  return {
    ...basics,
    shape: Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => letter(x, y)).join("")),
    legend: { A: entry(), B: entry(), C: entry() },
    anchor,
    symmetry: maybe(random.pick(["none", "rotate", "mirror", "all", "all"] as const)),
    keep: ["A", "B"].filter(() => random.int(4) === 0),
  };
}

/** Gives a rule `crossing`, `alike` or `becomes`, where its kind takes them. */
function withRewrites(rule: Rule, tiles: string[], random: Random): Rule {
  if ("near" in rule || random.int(5) === 0) return rule;
  if ("shape" in rule) {
    const drawn = rule.shape.join("");
    const copied = [..."ABC"].filter((letter) => {
      const entry = rule.legend![letter] as { same?: unknown; not?: unknown };
      return drawn.includes(letter) && !entry.not && (entry.same || drawn.split(letter).length === 2);
    });
    const becomes = rule.shape.map((row) => row.replace(/./g, () => random.pick([..."..__N", ...copied])));
    return { ...rule, becomes, legend: { ...rule.legend, N: random.pick(tiles) }, keep: undefined };
  }
  const mixed = random.shuffle(tiles.slice(0, 4));
  const alike = random.int(2) ? [mixed.slice(0, 2), mixed.slice(2)].filter((list) => list.length > 1) : undefined;
  return { ...rule, alike, ...("run" in rule && { crossing: random.pick([true, true, "any", false] as const) }) };
}

/** As `randomCase`, with `crossing`, `alike`, `becomes`, and half of the time `fall`. */
export function randomPuzzle(kinds: readonly string[], random: Random) {
  const { ruleSet, grid } = randomCase(kinds, random);
  const rules = ruleSet.rules.map((rule) => withRewrites(rule, [...ruleSet.tiles], random));
  const fall = random.int(2) ? random.pick(["down", "up", "left", "right"] as const) : undefined;
  const supply = random.int(2) ? { T0: 1 + random.int(2), T1: random.int(3) } : undefined;
  return { ruleSet: { ...ruleSet, rules, fall, supply, refill: random.int(4) ? undefined : false } as RuleSet, grid };
}

/** A small rule set and a grid that its rules often match. Some have so many tiles that the tree leaves out tests. */
export function randomCase(kinds: readonly string[], random: Random) {
  const tiles = Array.from({ length: random.pick([2, 2, 3, 3, 12]) }, (_, i) => `T${i}`);
  const ids = random.shuffle(["a", "B", "b", "Z", "é", "a1"]).slice(random.int(6));
  const ruleSet: RuleSet = {
    format: 1,
    tiles,
    rules: ids.map((id) => randomRule(id, random.pick(kinds), tiles, random)),
  };
  const [width, height] = [1 + random.int(7), 1 + random.int(7)];
  const cells = Array.from({ length: width * height }, () => random.int(Math.min(4, tiles.length + 1)));
  return { ruleSet, grid: { width, height, cells } };
}
