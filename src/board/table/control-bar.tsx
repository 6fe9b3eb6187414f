// The bar under the table: what is being asked, the buttons and fields that answer it, and why an answer was refused.

import type { Seat } from "knockon";
import { useDeadlines, useMatch } from "knockon/react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useLayoutEffect } from "../../react/layout-effect.ts";
import { actionLabel, type ControlButton, numberRange, takesText } from "../decide/controls.ts";
import type { Question } from "../decide/question.ts";
import { phrase } from "../infer/faces.ts";
import { fill, wordsFor } from "../infer/log.ts";
import { childOf, isRecord } from "../infer/values.ts";
import { titleOf, wordsIn } from "../infer/vocabulary.ts";
import { actionLook } from "../looks.ts";
import { Button, IconButton } from "../parts/button.tsx";
import { Card, faceInWords } from "../parts/card.tsx";
import { seatColour, variables } from "../parts/thing.tsx";
import { NumberEntry, TextEntry } from "./entry.tsx";
import type { Decision } from "./use-decision.ts";

/** With more options than this, the rest are reached by a search. */
const MOST_BUTTONS = 60;

export function ControlBar({ decision }: { decision: Decision }): ReactNode {
  const { question, moves, focus, refusal, waiting, situation } = decision;
  const bar = useRef<HTMLElement>(null);
  useKeyboard(bar, decision);
  const menu = (focus !== null && moves.get(focus)) || [];
  const focused = situation.table.zones.flatMap(({ things }) => things).find(({ key }) => key === focus);
  const face = focused?.visitor ?? focused?.face;
  const usable = { "data-offered": !waiting || undefined, "aria-disabled": waiting };

  return (
    <section className="kt-controls" aria-label="Your move" data-active={moves.size > 0 || question !== null} ref={bar}>
      <div className="kt-ask">
        <p className="kt-prompt" aria-live="polite">
          {face && !face.hidden && (face.text || (face.notes?.length && menu.length === 0)) ? (
            faceInWords(face)
          ) : (
            <Prompt decision={decision} />
          )}
        </p>
        <Deadline />
        {decision.listable && (
          <IconButton
            icon="list"
            label="List the options"
            aria-pressed={situation.listed}
            onClick={decision.toggleList}
          />
        )}
      </div>
      <div className="kt-answers">
        {decision.canGoBack && (
          <Button icon="back" onClick={decision.back}>
            Back
          </Button>
        )}
        {menu.map((move) => (
          <Button key={move.label} className="primary" {...usable} onClick={() => decision.take(move)}>
            {move.label}
          </Button>
        ))}
        {question && menu.length === 0 && <Entry decision={decision} question={question} />}
        {menu.length === 0 && <Answers key={question?.draft.answers.length} decision={decision} />}
        {question && (question.pool || question.confirmed) && (
          <Button
            className="primary"
            data-offered={(!waiting && !!question.confirmed) || undefined}
            disabled={!question.confirmed}
            onClick={() => decision.take({ type: question.draft.type, answers: question.confirmed, label: "" })}
          >
            {decision.picked.length > 0
              ? `Confirm ${decision.picked.length}`
              : question.confirmed
                ? "Confirm none"
                : "Confirm"}
          </Button>
        )}
      </div>
      {refusal && (
        <p className="kt-refusal notice bad" role="alert">
          {refusal}
        </p>
      )}
    </section>
  );
}

function Prompt({ decision: { question, hints, moves, situation } }: { decision: Decision }): ReactNode {
  const { choice, seat, outcome, active, kind, caughtUp } = useMatch();
  const { looks, seatName } = situation;
  if (!question) {
    if (choice && moves.has(`@action/${choice.type}`))
      return `${actionLabel(looks, choice.type)}: there is nothing to choose.`;
    if (moves.size > 0 && active.includes(seat as Seat)) return hints.join(" · ") || "Choose what to do.";
    if (outcome) return "The match is over.";
    const others = active.filter((other) => other !== seat || kind === "replay");
    return caughtUp && others.length > 0
      ? `Waiting for ${new Intl.ListFormat("en-GB").format(others.map(seatName))}.`
      : "";
  }
  const { type, prompt } = question.draft;
  const about = choice && choice.type === type ? choice.about : null;
  if (type === "@may") return <b>{titleOf(phrase(childOf(about, "label")))}?</b>;
  const template = actionLook(looks, type).prompt;
  const given = prompt?.text ?? (template && fill(template, isRecord(about) ? about : { about }, situation));
  const facts = isRecord(about) ? Object.entries(about).filter(([, value]) => value !== false && value !== null) : [];
  const context = isRecord(about)
    ? facts.map(([name, value]) =>
        `${wordsIn(name).join(" ")} ${value === true ? "" : wordsFor(value, name, situation)}`.trim(),
      )
    : about === null
      ? []
      : [wordsFor(about, "", situation)];
  const soFar = situation.earlier.flatMap(({ answers, recap }) => (answers && recap) || []);
  const asked =
    !given &&
    question.field &&
    !(question.field === "from" && hints.length > 0) &&
    `${wordsIn(question.field).join(" ")}?`;
  const line = [...(given ? [] : context), ...soFar, asked, hints.join(" or ")].filter(Boolean);
  return (
    <>
      <b>{given || actionLabel(looks, type)}</b>
      {line.map((part) => ` · ${part}`)}
    </>
  );
}

function Deadline(): ReactNode {
  const { seat } = useMatch();
  const deadline = useDeadlines().find((other) => other.seat === seat);
  return deadline && <span className="badge warn">{Math.ceil(deadline.leftMs / 1000)} s</span>;
}

function Entry({ decision, question }: { decision: Decision; question: Question }): ReactNode {
  const { type, prompt, answers } = question.draft;
  const action = actionLabel(decision.situation.looks, type);
  const props = {
    action: prompt?.path.length ? "OK" : action,
    label: prompt?.text ?? (titleOf(question.field) || action),
    disabled: decision.waiting,
    onEdit: decision.hold,
    onEnter: (value: unknown) =>
      decision.take({
        type,
        answers: [...answers, value],
        value,
        label: `${action} ${value}`,
        recap: `${wordsIn(question.field).join(" ")} ${value}`,
        binding: null,
        action: prompt?.kind === "one" && typeof value === "string" ? { type, input: value } : undefined,
      }),
  };
  const key = `${type} ${answers.length}`;
  const range = numberRange(question, decision.situation);
  if (range) return <NumberEntry key={key} {...range} {...props} />;
  const maxLength = prompt?.kind === "text" ? prompt.maxLength : undefined;
  return takesText(question, decision.situation) && <TextEntry key={key} maxLength={maxLength} {...props} />;
}

function Answers({ decision }: { decision: Decision }): ReactNode {
  const { buttons, picked } = decision;
  const [filter, setFilter] = useState("");
  const isLong = buttons.length > MOST_BUTTONS;
  const words = isLong ? filter.toLowerCase().split(/\s+/) : [];
  const found = buttons.filter(
    ({ key, label }) => picked.includes(key) || words.every((word) => label.toLowerCase().includes(word)),
  );
  return (
    <>
      {isLong && (
        <input
          className="input"
          type="search"
          aria-label="Search the options"
          placeholder={`Search ${buttons.length} options`}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      {found.slice(0, MOST_BUTTONS).map((button) => (
        <Answer key={button.key} button={button} decision={decision} />
      ))}
    </>
  );
}

function Answer({ button, decision }: { button: ControlButton; decision: Decision }): ReactNode {
  const { key, label, face, seat, colour } = button;
  const selected = decision.picked.includes(key);
  const offered = !decision.waiting && decision.moves.has(key);
  const order = selected && decision.question?.ordered ? decision.picked.indexOf(key) + 1 : undefined;
  const handlers = {
    onClick: () => decision.press(key),
    onPointerEnter: () => decision.point(key),
    onPointerLeave: () => decision.point(null),
  };
  if (face) return <Card face={face} offered={offered} selected={selected} order={order} {...handlers} />;
  return (
    <Button
      data-offered={offered || undefined}
      data-seat={seatColour(seat)}
      aria-disabled={!offered && !selected}
      aria-pressed={decision.question?.pool ? selected : undefined}
      {...handlers}
    >
      {(colour ?? seat) !== undefined && <i className="kt-dot" style={variables({ "--tint": colour })} />}
      {order && `${order}. `}
      {label}
    </Button>
  );
}

/** Escape goes back. When the control that had the focus is gone or spent, the next one to use gets it. */
function useKeyboard(bar: { current: HTMLElement | null }, decision: Decision): void {
  const byKeyboard = useRef(false);
  const root = (): Element | null | undefined => bar.current?.closest(".kt") ?? bar.current;
  useEffect(() => {
    const control = new AbortController();
    const onKey = ({ key, target }: KeyboardEvent): void => {
      const isHere = target === document.body || !!root()?.contains(target as Node);
      byKeyboard.current = isHere && target !== document.body;
      if (key === "Escape" && isHere && decision.canGoBack && !document.querySelector("dialog[open]")) decision.back();
    };
    addEventListener("keydown", onKey, control);
    addEventListener("pointerdown", () => (byKeyboard.current = false), control);
    return () => control.abort();
  });

  // A field that the player has just asked for is typed in at once.
  const clicks = decision.pressed.length;
  useLayoutEffect(() => {
    if (clicks > 0) bar.current?.querySelector<HTMLElement>(".kt-entry .input")?.focus();
  }, [bar, clicks]);

  const hasMenu = decision.focus !== null && decision.moves.has(decision.focus);
  const stage = [
    decision.waiting,
    decision.moves.size > 0,
    hasMenu && decision.focus,
    decision.question?.draft.type,
    decision.question?.draft.answers.length,
  ].join();
  useLayoutEffect(() => {
    const { activeElement } = document;
    const field = bar.current?.querySelector<HTMLElement>(".kt-entry .input");
    if (!byKeyboard.current || decision.waiting) return;
    const isLost = activeElement === document.body || !!root()?.contains(activeElement);
    const staysUseful =
      activeElement?.matches("[data-offered], input") ||
      activeElement?.closest(".kt-cells")?.querySelector("[data-offered]");
    if (hasMenu || (isLost && !staysUseful))
      (field ?? (hasMenu ? bar.current : root())?.querySelector<HTMLElement>("[data-offered]"))?.focus();
  }, [stage]);
}
