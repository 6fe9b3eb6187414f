import type { Alike } from "knockon/patterns";
import { type ReactNode, useContext, useState } from "react";
import { Button } from "../ui/index.ts";
import { Captioned, Palette, toggled } from "./fields.tsx";
import { Looks } from "./pictures.tsx";

/** A row of tiles for each list of `alike`. */
export function AlikeEditor({
  alike = [],
  onChange,
}: {
  alike: Alike | undefined;
  onChange(alike?: Alike): void;
}): ReactNode {
  const looks = useContext(Looks);
  // A rule's list has at least two tiles, so a shorter one is kept here until it has.
  const [begun, setBegun] = useState<readonly string[] | null>(null);
  const lists = begun ? [...alike, begun] : alike;

  function pick(row: number, name: string): void {
    // A tile belongs to one list only, and one that has been removed goes with the next choice.
    const stays = (other: string): boolean => looks.some((look) => look.name === other);
    const next = lists.map((list, i) =>
      (i === row ? toggled(list, name) : list.filter((other) => other !== name)).filter(stays),
    );
    const whole = next.filter((list) => list.length > 1);
    setBegun(next[row].length === 1 ? next[row] : null);
    onChange(whole.length > 0 ? whole : undefined);
  }

  return (
    <div className="stack studio-alike">
      {lists.map((list, row) => (
        <Captioned
          key={row}
          caption={list.length > 1 ? `Count as one: ${list.join(", ")}` : "Pick two or more tiles that count as one"}
        >
          <Palette label={`Alike tiles ${row + 1}`} chosen={list} onPick={(name) => pick(row, name)} showsRemoved />
        </Captioned>
      ))}
      <Button className="compact" icon="plus" disabled={begun !== null} onClick={() => setBegun([])}>
        Tiles that count as one
      </Button>
    </div>
  );
}
