import { PATTERN_LIMITS, type RuleSet, supplyOf } from "knockon/patterns";
import { type ReactNode, useContext } from "react";
import { Button, IconButton } from "../ui/index.ts";
import type { Edit } from "./draft.ts";
import { LiveInput, NumberInput } from "./fields.tsx";
import { Looks, Tile } from "./pictures.tsx";
import { addTile, colorTile, removeTile, renameTile, setSupply } from "./tile-edits.ts";

export function TileList({ ruleSet, edit }: { ruleSet: RuleSet; edit: Edit }): ReactNode {
  const looks = useContext(Looks);
  const supply = supplyOf(ruleSet);
  const change = (to: (ruleSet: RuleSet) => RuleSet, gesture?: string): void =>
    edit((draft) => ({ ...draft, ruleSet: to(draft.ruleSet) }), gesture);

  function rename(place: number, text: string): boolean {
    const name = text.trim();
    const ok = name !== "" && !ruleSet.tiles.toSpliced(place, 1).includes(name);
    if (ok) change((now) => renameTile(now, place, name), `name ${place}`);
    return ok;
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
                aria-label={`Colour of ${name}`}
                value={color}
                onChange={({ target: { value } }) => change((now) => colorTile(now, place, value), `color ${place}`)}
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
              onChange={(weight) => change((now) => setSupply(now, place, weight), `weight ${place}`)}
            />
            <IconButton
              icon="close"
              label={`Remove ${name}`}
              disabled={looks.length === 1}
              onClick={() => edit((draft) => removeTile(draft, place))}
            />
          </li>
        ))}
      </ul>
      <p className="muted studio-hint">The number is how often Blocks offers a tile. At 0, only rules make it.</p>
    </section>
  );
}
