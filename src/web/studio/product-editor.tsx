import { type Offset, PATTERN_LIMITS, type ProduceAt, type RuleBasics } from "knockon/patterns";
import type { ReactNode } from "react";
import { Captioned, NumberField, Palette, Swatch } from "./fields.tsx";
import { MarkPicture } from "./pictures.tsx";

const PRODUCT_PLACES: readonly (readonly [string, ProduceAt])[] = [
  ["On the anchor", "anchor"],
  ["Where the last tile was placed", "changed"],
  [
    "On a free side of the anchor",
    [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ],
  ],
  [
    "On a free corner of the anchor",
    [
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ],
  ],
  ["At an offset from the anchor", [0, -1]],
];

interface ProductEditorProps {
  rule: RuleBasics;
  set(fields: Partial<RuleBasics>): void;
}

/** What a rule gives when it fires. */
export function ProductEditor({ rule, set }: ProductEditorProps): ReactNode {
  const { produce, produceAt = "anchor" } = rule;
  const offset = typeof produceAt[0] === "number" ? (produceAt as Offset) : null;
  const landing = offset
    ? PRODUCT_PLACES.length - 1
    : PRODUCT_PLACES.findIndex(([, at]) => String(at) === String(produceAt));
  const reach = { min: -PATTERN_LIMITS.shapeSide, max: PATTERN_LIMITS.shapeSide };
  return (
    <>
      <Captioned caption={`Product: ${produce ?? "nothing"}`}>
        <Palette
          label="Product"
          chosen={produce === undefined ? [] : [produce]}
          onPick={(name) => set({ produce: name })}
        >
          <Swatch
            label="Nothing"
            pressed={produce === undefined}
            onClick={() => set({ produce: undefined, produceAt: undefined })}
          >
            <MarkPicture kind="empty" tiles={[]} />
          </Swatch>
        </Palette>
      </Captioned>
      {produce !== undefined && (
        <div className="studio-fields">
          <label className="field studio-wide">
            <span>It lands</span>
            <select
              className="input"
              value={landing}
              onChange={({ target }) => set({ produceAt: PRODUCT_PLACES[Number(target.value)][1] })}
            >
              {landing < 0 && <option value={-1}>On the first free of {produceAt.length} offsets</option>}
              {PRODUCT_PLACES.map(([text], i) => (
                <option key={text} value={i}>
                  {text}
                </option>
              ))}
            </select>
          </label>
          {offset && (
            <NumberField
              label="Right"
              {...reach}
              value={offset[0]}
              onChange={(x) => set({ produceAt: [x, offset[1]] })}
            />
          )}
          {offset && (
            <NumberField
              label="Down"
              {...reach}
              value={offset[1]}
              onChange={(y) => set({ produceAt: [offset[0], y] })}
            />
          )}
        </div>
      )}
      <div className="studio-fields">
        <NumberField
          label="Priority"
          step="any"
          value={rule.priority ?? 0}
          onChange={(priority) => set({ priority })}
        />
        <NumberField label="Score" step="any" value={rule.score ?? 0} onChange={(score) => set({ score })} />
        <NumberField
          label="Score per cell"
          step="any"
          value={rule.scorePerCell ?? 0}
          onChange={(each) => set({ scorePerCell: each || undefined })}
        />
      </div>
    </>
  );
}
