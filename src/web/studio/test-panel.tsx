// The test grid with its modes, its wave controls and the tabs of results under it.
import type { Point } from "knockon/patterns";
import { type ReactNode, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { Button, IconButton, Segmented, Tabs } from "../ui/index.ts";
import { CellGrid, type CellView, type Stroke } from "./cell-grid.tsx";
import { CounterTable } from "./counter-table.tsx";
import { allChanged, emptyScene, type PanelProps, resized, type Scene } from "./draft.ts";
import { ExampleList } from "./example-list.tsx";
import { NumberInput, Palette, Swatch } from "./fields.tsx";
import { MarkPicture, Tile } from "./pictures.tsx";
import { isAt } from "./shape-edits.ts";
import { completingCells, gridOf, runTest, usableMatcher } from "./test-run.ts";
import { useFrames } from "./use-frames.ts";
import { type Highlight, WaveLog } from "./wave-log.tsx";

type Mode = "play" | "arrange" | "ask";

const MODES = [
  ["play", "Play"],
  ["arrange", "Arrange"],
  ["ask", "Why not?"],
] as const;
const TABS = ["Waves", "Counters", "Examples"] as const;
const MAX_SIDE = 20;

export function TestPanel({ draft, edit, problems }: PanelProps): ReactNode {
  const { ruleSet, scene } = draft;
  const matcher = useMemo(() => usableMatcher(ruleSet), [ruleSet]);
  const run = useMemo(() => runTest(matcher, scene), [matcher, scene]);
  const last = run.waves.length;
  const { frame, playing, seek, play } = useFrames(last);
  const [mode, setMode] = useState<Mode>("play");
  const [tab, setTab] = useState<(typeof TABS)[number]>("Waves");
  const [picked, setPicked] = useState<string | null>(ruleSet.tiles[1] ?? ruleSet.tiles[0]);
  const [asked, setAsked] = useState<Point | null>(null);
  const [highlighted, setHighlighted] = useState<(Highlight & { run: unknown }) | null>(null);

  const cells = run.frames[frame];
  const brush = picked === null || ruleSet.tiles.includes(picked) ? picked : ruleSet.tiles[0];
  const brushTile = brush === null ? 0 : ruleSet.tiles.indexOf(brush) + 1;
  const highlight = highlighted?.run === run && highlighted.frame === frame ? highlighted : null;
  const rule = ruleSet.rules.at(draft.selected);
  const canAsk = rule !== undefined && matcher?.ruleSet.rules.some(({ id }) => id === rule.id);
  const question = mode === "ask" && asked && asked.x < scene.width && asked.y < scene.height ? asked : null;
  const answer =
    question && canAsk ? matcher?.whyNot(gridOf(scene, cells), rule.id, question.x, question.y) : undefined;
  // A chain that is still playing counts as done. One that was stopped half way is taken as it stands.
  const current = { ...scene, cells: run.frames[playing ? last : frame] };

  function show(next: Scene, gesture?: string): void {
    edit((now) => ({ ...now, scene: next }), gesture);
    play();
  }

  function onTouch(at: Point, { gesture, isDrag, erases }: Stroke): void {
    if (mode === "ask") setAsked(at);
    else if (!isDrag || mode === "arrange" || last === 0) {
      const tile = erases ? 0 : brushTile;
      const next = {
        ...scene,
        cells: current.cells.with(at.y * scene.width + at.x, tile),
        changed: mode === "play" ? [at] : [],
      };
      flushSync(() => show(next, gesture));
    }
  }

  const winners = answer
    ? "by" in answer
      ? [answer.by]
      : []
    : highlight
      ? [highlight.by ?? highlight.match]
      : (run.waves[frame]?.fired ?? []);
  const outlined = answer && "match" in answer ? answer.match : highlight?.by && highlight.match;
  const firing = new Set(winners.flatMap((match) => match.cells.map(({ x, y }) => y * scene.width + x)));

  const promising =
    mode === "play" && frame === last && matcher
      ? new Set(completingCells(matcher, gridOf(scene, cells), brushTile))
      : null;

  function cellAt(at: Point): CellView {
    const cell = at.y * scene.width + at.x;
    const name = ruleSet.tiles[cells[cell] - 1];
    const covers = (points: readonly Point[] | undefined): boolean => !!points?.some((point) => isAt(point, at));
    const spoils = answer?.verdict === "spoiled" && covers(answer.spoilers);
    const marks = [
      firing.has(cell) && "firing",
      promising?.has(cell) && "promising",
      covers(outlined?.cells) && "outlined",
      spoils && "spoiler",
      !!question && isAt(question, at) && "asked",
    ];
    return { label: name ?? "empty", content: name !== undefined && <Tile key={name} name={name} />, marks };
  }

  const failing = problems.filter(({ path }) => path[0] === "examples").length;
  return (
    <section className="panel studio-bench" aria-labelledby="studio-bench">
      <header>
        <h2 id="studio-bench">Test grid</h2>
        <Segmented
          label="What a click does"
          value={mode}
          options={MODES}
          onChange={(next) => {
            setMode(next);
            // The question is nearly always about the tile that was just placed, before it set anything off.
            setAsked(scene.changed.length === 1 ? scene.changed[0] : null);
            seek(next === "ask" ? 0 : last);
          }}
        />
      </header>
      <div className="stack">
        <div className="studio-prompt">
          {mode === "ask" ? (
            <p className={`notice ${answer?.verdict === "fires" ? "good" : answer ? "warn" : ""}`} role="status">
              {answer?.message ??
                (canAsk
                  ? `Pick a cell, to see why ${rule.id} does or does not fire there.`
                  : "Choose a rule that has no errors.")}
            </p>
          ) : (
            <Palette label="Tile to place" chosen={brush === null ? [] : [brush]} onPick={setPicked}>
              <Swatch label="Empty the cell" pressed={brush === null} onClick={() => setPicked(null)}>
                <MarkPicture kind="empty" tiles={[]} />
              </Swatch>
            </Palette>
          )}
        </div>
        <CellGrid label="Test grid cells" width={scene.width} height={scene.height} cellAt={cellAt} onTouch={onTouch} />
        <div className="studio-controls">
          <div className="studio-stepper">
            <IconButton icon="back" label="Previous wave" disabled={frame === 0} onClick={() => seek(frame - 1)} />
            <output aria-live="off">
              {last === 0 ? "No waves" : frame === 0 ? "Before" : `Wave ${frame} of ${last}`}
            </output>
            <IconButton icon="forward" label="Next wave" disabled={frame === last} onClick={() => seek(frame + 1)} />
            <IconButton icon="again" label="Play the waves again" disabled={last === 0} onClick={play} />
          </div>
          <div className="studio-stepper">
            <Button className="compact" title="Fires every match on the grid" onClick={() => show(allChanged(current))}>
              Run all
            </Button>
            <Button className="compact" onClick={() => show(emptyScene(scene.width, scene.height))}>
              Clear
            </Button>
            <span className="muted small" aria-hidden="true">
              Size
            </span>
            <NumberInput
              aria-label="Size of the test grid"
              min={2}
              max={MAX_SIDE}
              value={scene.width}
              onChange={(side) => show(resized(current, side, side), "size")}
            />
          </div>
        </div>
      </div>
      <Tabs label="Results" names={TABS} selected={tab} onSelect={setTab} counts={{ Waves: last, Examples: failing }}>
        {tab === "Waves" && (
          <WaveLog
            run={run}
            highlight={highlight}
            onHighlight={(next) => {
              setHighlighted({ ...next, run });
              setAsked(null);
              seek(next.frame);
            }}
          />
        )}
        {tab === "Counters" && <CounterTable matcher={matcher} run={run} />}
        {tab === "Examples" && <ExampleList draft={draft} edit={edit} run={run} problems={problems} onShow={show} />}
      </Tabs>
    </section>
  );
}
