import { type Fall, PATTERN_LIMITS, type RuleSet, supplyOf } from "knockon/patterns";
import { type ReactNode, useContext, useRef } from "react";
import { Button, IconButton } from "../ui/index.ts";
import { type Edit, refills } from "./draft.ts";
import { Check, LiveInput, NumberInput } from "./fields.tsx";
import { Looks, Tile } from "./pictures.tsx";
import { useStore } from "./store.ts";
import { addTile, colorTile, isOnlySupplied, removeTile, renameTile, setSupply } from "./tile-edits.ts";

const FALLS: readonly Fall[] = ["down", "up", "left", "right"];

/** Tiles that begin to fall are refilled, as in a match-3. */
const withFall = (ruleSet: RuleSet, fall: Fall | undefined): RuleSet => ({
  ...ruleSet,
  fall,
  refill: fall && (!ruleSet.fall || refills(ruleSet)),
});

export function TileList({ ruleSet, edit }: { ruleSet: RuleSet; edit: Edit }): ReactNode {
  const looks = useContext(Looks);
  const store = useStore();
  // One visit to the colour picker is undone as one edit.
  const colorPicks = useRef(0);
  const supply = supplyOf(ruleSet);
  const change = (to: (ruleSet: RuleSet) => RuleSet, gesture?: string): void =>
    edit((draft) => ({ ...draft, ruleSet: to(draft.ruleSet) }), gesture);

  function rename(place: number, text: string): string | undefined {
    const name = text.trim();
    if (name === "") return "A tile needs a name.";
    if (ruleSet.tiles.toSpliced(place, 1).includes(name)) return `Another tile is already named "${name}".`;
    return void edit((now) => renameTile(now, place, name));
  }

  const neededSupply = (place: number): string =>
    `${ruleSet.tiles[place]} is the only tile with a supply, and at least one needs it. Give another a supply first.`;

  function weigh(place: number, weight: number): string | undefined {
    if (weight === 0 && isOnlySupplied(ruleSet, place)) return neededSupply(place);
    return void change((now) => setSupply(now, place, weight));
  }

  function remove(place: number): void {
    if (ruleSet.supply && isOnlySupplied(ruleSet, place)) store.tell({ text: neededSupply(place) });
    else edit((now) => removeTile(now, place));
  }

  return (
    <section className="panel studio-tiles" aria-labelledby="studio-tiles">
      <header>
        <h2 id="studio-tiles">Tiles</h2>
        <Button
          className="compact"
          icon="plus"
          disabled={looks.length >= PATTERN_LIMITS.tiles}
          onClick={() => change(addTile)}
        >
          Add tile
        </Button>
      </header>
      <ul className="plain-list">
        {looks.map(({ name, color }, place) => (
          <li key={place}>
            <label className="studio-color" title="Change the colour">
              <Tile name={name} />
              <input
                type="color"
                onClick={() => colorPicks.current++}
                aria-label={`Colour of ${name}`}
                value={color}
                onChange={({ target: { value } }) =>
                  change((now) => colorTile(now, place, value), `color ${colorPicks.current}`)
                }
              />
            </label>
            <LiveInput
              aria-label={`Name of tile ${place + 1}`}
              maxLength={PATTERN_LIMITS.name}
              value={name}
              accept={(text) => rename(place, text)}
            />
            <NumberInput
              aria-label={`Supply of ${name}`}
              min={0}
              max={1000}
              value={supply.find(({ tile }) => tile === place + 1)?.weight ?? 0}
              onChange={(weight) => weigh(place, weight)}
            />
            <IconButton
              icon="close"
              label={`Remove ${name}`}
              disabled={looks.length === 1}
              onClick={() => remove(place)}
            />
          </li>
        ))}
      </ul>
      <p className="muted studio-hint">The number is how often a tile is dealt. At 0, only rules make it.</p>
      <div className="studio-falling">
        <label className="field">
          <span>After each wave, tiles</span>
          <select
            className="input"
            value={ruleSet.fall ?? ""}
            onChange={({ target }) => change((now) => withFall(now, (target.value || undefined) as Fall | undefined))}
          >
            <option value="">Stay</option>
            {FALLS.map((fall) => (
              <option key={fall} value={fall}>
                Fall {fall}
              </option>
            ))}
          </select>
        </label>
        {ruleSet.fall && (
          <Check
            label="Refill"
            checked={refills(ruleSet)}
            onChange={(refill) => change((now) => ({ ...now, refill }))}
          />
        )}
      </div>
    </section>
  );
}
