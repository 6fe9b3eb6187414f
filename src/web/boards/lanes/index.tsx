import type { MayAbout } from "knockon";
import { Button } from "knockon/board";
import { LANES_LIMITS } from "knockon/games";
import { useLog, useMatch, usePreview, useStep, useSuggestion } from "knockon/react";
import { type ReactNode, useEffect, useRef } from "react";
import { useAnimations } from "./animations.ts";
import { CardFace } from "./card.tsx";
import { Decks } from "./decks.tsx";
import { Hand } from "./hand.tsx";
import { Lane } from "./lane.tsx";
import { usePicker } from "./picker.ts";
import { Prompt } from "./prompt.tsx";
import { type Scene, usedThisRound } from "./scene.ts";
import { Ship } from "./ship.tsx";
import type { Lanes } from "./types.ts";
import "./board.css";
import "./art.css";
import "./pieces.css";
import "./cards.css";
import "./marks.css";
import "./effects.css";

export { describeSeat, describeStep, piecesOf, rules } from "./wording.ts";

export default function LanesBoard(): ReactNode {
  const { view, seat, choice, caughtUp, legalActions } = useMatch<Lanes>();
  const { step, coming } = useStep<Lanes>();
  const log = useLog<Lanes>();
  const board = useRef<HTMLDivElement>(null);
  const near = seat ?? 0;
  const picker = usePicker(board);
  const preview = usePreview<Lanes>(picker.aimed);
  const [suggestion] = useSuggestion<Lanes>();
  useAnimations(board, near);

  useEffect(() => {
    const cancel = (event: KeyboardEvent): void => void (event.key === "Escape" && picker.cancel());
    document.addEventListener("keydown", cancel);
    return () => document.removeEventListener("keydown", cancel);
  });

  const asking = choice?.type === "@may" ? (choice.about as MayAbout).reactor : null;
  const scene: Scene = {
    view,
    near,
    picker,
    previewed: (preview ?? suggestion?.preview)?.steps.at(-1)?.stateAfter ?? null,
    acting: caughtUp ? asking : (coming ?? step)?.reactor,
    used: usedThisRound(log),
    attacker: step?.events.flatMap((event) => (event.type === "shipTargeted" ? event.subject : []))[0] ?? null,
  };
  const played = coming?.events.find((event) => event.type === "cardPlayed");
  const mayPass = legalActions.some(({ type }) => type === "pass");

  return (
    <div className="lanes" ref={board}>
      <div className="lanes-space">
        <Ship seat={1 - near} scene={scene}>
          <span className="lanes-round">
            Round <b>{Math.max(1, view.round)}</b>
            <span className="lanes-wide"> of {LANES_LIMITS.rounds}</span>
          </span>
          <Decks scene={scene} />
        </Ship>
        <div className="lanes-field">
          {[0, 1, 2].map((lane) => (
            <Lane key={lane} lane={lane} scene={scene} />
          ))}
          {/* Always mounted, and transparent: a lead-in starts before React has rendered its step as `coming`. */}
          <div className="lanes-card lanes-spotlight" data-seat={played?.seat} aria-hidden="true">
            {played && <CardFace id={played.card} />}
          </div>
        </div>
        <Ship seat={near} scene={scene}>
          {seat !== null && (
            <Button
              {...picker.bind({ id: "pass", pick: "pass" }, true)}
              className={mayPass && legalActions.length === 1 ? "primary" : ""}
              disabled={!mayPass || picker.picked.length > 0}
            >
              {view.passed && mayPass ? "End round" : "Pass"}
            </Button>
          )}
        </Ship>
      </div>
      <Prompt scene={scene} preview={preview} />
      <Hand scene={scene} />
      <div className="lanes-effects" aria-hidden="true" />
    </div>
  );
}
