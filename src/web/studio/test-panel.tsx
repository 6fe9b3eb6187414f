// The test grid with its modes, its wave controls and the tabs of results under it.
import { type Matcher, makeGrid, type Point } from "knockon/patterns";
import { type ReactNode, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { guardAgainstRepeat } from "../shell/repeat-guard.ts";
import { Button, IconButton, Segmented, Tabs } from "../ui/index.ts";
import { count } from "../words.ts";
import { CellGrid, type CellView, type Stroke } from "./cell-grid.tsx";
import { CounterTable } from "./counter-table.tsx";
import { allChanged, emptyScene, openingOf, type PanelProps, refills, resized, type Scene } from "./draft.ts";
import { ExampleList } from "./example-list.tsx";
import { NumberInput, Palette, Swatch } from "./fields.tsx";
import { MarkPicture, Tile } from "./pictures.tsx";
import { afterMove, dealt, landingCell } from "./play.ts";
import { isAt } from "./shape-edits.ts";
import { completingCells, gridOf, runTest, sceneAfter } from "./test-run.ts";
import { useFrames } from "./use-frames.ts";
import { usePicking } from "./use-picking.ts";
import { type Highlight, WaveLog } from "./wave-log.tsx";

type Mode = "place" | "drop" | "swap" | "move" | "arrange" | "ask";

const MODES: readonly (readonly [Mode, string])[] = [
  ["place", "Place"],
  ["drop", "Drop"],
  ["swap", "Swap"],
  ["move", "Move"],
  ["arrange", "Arrange"],
  ["ask", "Why not?"],
];
const TABS = ["Waves", "Counters", "Examples"] as const;
const MAX_SIDE = 20;

interface TestPanelProps extends PanelProps {
  matcher: Matcher | null;
  isChecking: boolean;
}

export function TestPanel({ draft, edit, problems, matcher, isChecking }: TestPanelProps): ReactNode {
  const { ruleSet, scene } = draft;
  const run = useMemo(() => runTest(matcher, scene), [matcher, scene]);
  const last = run.waves.length;
  const { frame, playing, seek, play } = useFrames(last);
  const hasMoves = ruleSet.rules.some((rule) => "manual" in rule && rule.manual);
  const [chosenMode, setMode] = useState<Mode>(hasMoves ? "move" : refills(ruleSet) ? "swap" : "place");
  // A grid that refills is full, so nothing can be dropped into it.
  const dropsTo = refills(ruleSet) ? undefined : ruleSet.fall;
  const modes = MODES.filter(([one]) => (one !== "move" || hasMoves) && (one !== "drop" || dropsTo));
  const mode = modes.some(([one]) => one === chosenMode) ? chosenMode : "place";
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
  const restFrame = playing ? last : frame;
  const current = useMemo(() => sceneAfter(scene, run, restFrame), [scene, run, restFrame]);
  const isPicking = mode === "swap" || mode === "move";
  const picking = usePicking(isPicking ? mode : null, matcher, current);

  function show(next: Scene, gesture?: string): void {
    edit((now) => ({ ...now, scene: next }), gesture);
    play();
  }

  function onTouch(at: Point, { gesture, isDrag, erases }: Stroke): void {
    const cell = at.y * scene.width + at.x;
    if (mode !== "arrange" && !isDrag) guardAgainstRepeat();
    if (mode === "ask") setAsked(at);
    else if (isPicking) {
      // The grid on show is not yet the one that a pick would apply to, so a click skips to the end of the chain.
      if (playing) return void (isDrag || seek(last));
      if (isDrag && (picking.picked === null || (mode === "move" && !picking.targets.includes(cell)))) return;
      flushSync(() => {
        const move = picking.pick(cell);
        if (move) show(afterMove(current, move));
      });
    } else if (mode === "drop" && dropsTo) {
      const to = erases || brushTile === 0 ? cell : landingCell(current, cell, dropsTo);
      if (to === null || isDrag) return;
      flushSync(() => show(afterMove(current, { writes: [[to, erases ? 0 : brushTile]], score: 0 })));
    } else if (!isDrag || mode === "arrange" || last === 0) {
      const placed = afterMove(current, { writes: [[cell, erases ? 0 : brushTile]], score: 0 });
      flushSync(() => show(mode === "place" ? placed : { ...placed, changed: [], moves: 0, score: 0 }, gesture));
    }
  }

  function changeMode(next: Mode): void {
    setMode(next);
    // The question is nearly always about the tile that was just placed, before it set anything off.
    setAsked(scene.changed.length === 1 ? scene.changed[0] : null);
    seek(next === "ask" ? 0 : last);
    if (next === "swap" && matcher && current.cells.every((tile) => tile === 0)) show(dealt(matcher, scene));
  }

  // While a size is being typed, `now` is the draft from before the first key, and `current` may be cropped already.
  const resize = (to: (old: Scene) => Scene): void =>
    edit((now) => ({
      ...now,
      scene: to(now.scene === scene ? current : sceneAfter(now.scene, runTest(matcher, now.scene))),
    }));
  const opening = openingOf(ruleSet);
  const keepOpening = (): void =>
    edit((now) => ({ ...now, ruleSet: { ...now.ruleSet, opening: makeGrid(ruleSet, current) } }));

  const winners = answer
    ? "by" in answer
      ? [answer.by]
      : []
    : highlight
      ? [highlight.by ?? highlight.match]
      : (run.waves[frame]?.fired ?? []);
  const outlined = answer && "match" in answer ? answer.match : highlight?.by && highlight.match;
  const firing = new Set(winners.flatMap((match) => match.cells.map(({ x, y }) => y * scene.width + x)));

  const isPlacing = mode === "place" && frame === last;
  const promising = useMemo(
    () => new Set(isPlacing && matcher ? completingCells(matcher, gridOf(scene, cells), brushTile) : []),
    [isPlacing, matcher, scene, cells, brushTile],
  );
  const drops = new Map(
    run.waves[frame - 1]?.drops?.map(({ x, y, from }) => [y * scene.width + x, { x: from.x - x, y: from.y - y }]),
  );

  function cellAt(at: Point): CellView {
    const cell = at.y * scene.width + at.x;
    const name = ruleSet.tiles[cells[cell] - 1];
    const covers = (points: readonly Point[] | undefined): boolean => !!points?.some((point) => isAt(point, at));
    const spoils = answer?.verdict === "spoiled" && covers(answer.spoilers);
    const marks = [
      firing.has(cell) && "firing",
      promising.has(cell) && "promising",
      !playing && picking.targets.includes(cell) && "target",
      picking.picked === cell && "picked",
      covers(outlined?.cells) && "outlined",
      spoils && "spoiler",
      !!question && isAt(question, at) && "asked",
    ];
    const slide = drops.get(cell);
    // A new key starts the tile's animation again.
    const content = name !== undefined && <Tile key={slide ? `${scene.moves} ${frame}` : name} name={name} />;
    const label = `${name ?? "empty"}${picking.picked === cell ? ", picked" : ""}`;
    return { label, content, marks, slide };
  }

  const failing = problems.filter(({ path }) => path[0] === "examples").length;
  return (
    <section className="panel studio-bench" aria-labelledby="studio-bench">
      <header>
        <h2 id="studio-bench">Test grid</h2>
        <output className="muted small" aria-label="Score so far">
          {count(scene.moves ?? 0, "move")} · score <b>{sceneAfter(scene, run, frame).score}</b>
        </output>
      </header>
      <div className="stack">
        <Segmented label="What a click does" value={mode} options={modes} onChange={changeMode} />
        <div className="studio-prompt">
          {mode === "ask" ? (
            <p className={`notice ${answer?.verdict === "fires" ? "good" : answer ? "warn" : ""}`} role="status">
              {answer?.message ??
                (canAsk
                  ? `Pick a cell, to see why ${rule.id} does or does not fire there.`
                  : "Choose a rule that has no errors.")}
            </p>
          ) : isPicking ? (
            <div className="studio-turn">
              <p role="status">{playing ? "Click the grid to skip ahead." : picking.message}</p>
              <Button className="compact quiet" disabled={playing || !picking.hint} onClick={picking.hint}>
                Hint
              </Button>
            </div>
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
            <span className="muted small" aria-hidden="true">
              Size
            </span>
            <NumberInput
              aria-label="Size of the test grid"
              min={2}
              max={MAX_SIDE}
              value={scene.width}
              onChange={(width) => resize((old) => resized(old, width, old.width === old.height ? width : old.height))}
            />
            <span className="muted small" aria-hidden="true">
              ×
            </span>
            <NumberInput
              aria-label="Rows of the test grid"
              min={2}
              max={MAX_SIDE}
              value={scene.height}
              onChange={(height) => resize((old) => resized(old, old.width, height))}
            />
          </div>
          <div className="studio-actions">
            <Button
              className="compact"
              title="Fills the grid from the supply"
              disabled={!matcher}
              onClick={() => matcher && show(dealt(matcher, scene))}
            >
              Deal
            </Button>
            {mode === "arrange" ? (
              <Button className="compact" title="Keeps this grid in the rule file, for Restart" onClick={keepOpening}>
                Set as opening
              </Button>
            ) : (
              opening && (
                <Button className="compact" title="Goes back to the opening grid" onClick={() => show(opening)}>
                  Restart
                </Button>
              )
            )}
            <Button className="compact" title="Fires every match on the grid" onClick={() => show(allChanged(current))}>
              Run all
            </Button>
            <Button className="compact" onClick={() => show(emptyScene(scene.width, scene.height))}>
              Clear
            </Button>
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
        {tab === "Examples" && (
          <ExampleList
            draft={draft}
            edit={edit}
            matcher={matcher}
            isChecking={isChecking}
            problems={problems}
            onShow={show}
          />
        )}
      </Tabs>
    </section>
  );
}
