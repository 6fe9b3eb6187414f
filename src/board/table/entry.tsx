// The fields in which a player types a number or a text.
import { type FormEvent, type ReactNode, useState } from "react";
import { Button } from "../parts/button.tsx";

interface EntryProps<Value> {
  /** Of the field, and of the button that sends it. */
  readonly label: string;
  readonly action: string;
  readonly disabled: boolean;
  onEdit(): void;
  onEnter(value: Value): void;
}

const sending = (send: () => void) => (event: FormEvent) => {
  event.preventDefault();
  send();
};

function Send({ action, disabled }: Pick<EntryProps<unknown>, "action" | "disabled">): ReactNode {
  return (
    <Button type="submit" className="primary" data-offered={!disabled || undefined} aria-disabled={disabled}>
      {action}
    </Button>
  );
}

export function NumberEntry(props: EntryProps<number> & { min: number; max: number; step: number }): ReactNode {
  const { label, min, max, step, onEdit, onEnter } = props;
  const [text, setText] = useState(String(min));
  function edit(value: string | number): void {
    onEdit();
    setText(String(value));
  }
  // Rounded, or 0.1 + 0.2 would not be one of the steps.
  const nudge = (by: number): void =>
    edit(Number(Math.max(min, Math.min(max, Number(text) + by * step)).toPrecision(12)));
  const field = {
    min,
    max,
    step,
    value: text,
    onChange: ({ target }: { target: HTMLInputElement }) => edit(target.value),
  };
  return (
    <form className="kt-entry" onSubmit={sending(() => onEnter(Number(text)))}>
      <Button className="square" aria-label="Less" data-repeatable onClick={() => nudge(-1)}>
        −
      </Button>
      <input className="input" type="number" aria-label={label} required {...field} />
      <Button className="square" aria-label="More" data-repeatable onClick={() => nudge(1)}>
        +
      </Button>
      <input type="range" aria-label={`${label}, from ${min} to ${max}`} tabIndex={-1} data-repeatable {...field} />
      <Send {...props} />
    </form>
  );
}

export function TextEntry(props: EntryProps<string> & { maxLength?: number | undefined }): ReactNode {
  const { label, maxLength, onEdit, onEnter } = props;
  const [text, setText] = useState("");
  return (
    <form className="kt-entry" onSubmit={sending(() => onEnter(text.trim()))}>
      <input
        className="input"
        aria-label={label}
        placeholder="Type here"
        autoComplete="off"
        enterKeyHint="send"
        required
        maxLength={maxLength}
        value={text}
        onChange={({ target }) => {
          onEdit();
          setText(target.value);
        }}
      />
      <Send {...props} />
    </form>
  );
}
