// The inputs that the studio's editors share.
import { type ComponentProps, type ReactNode, useContext, useState } from "react";
import { Looks, Tile } from "./pictures.tsx";
import { useStore } from "./store.ts";

type InputProps = Omit<ComponentProps<"input">, "value" | "onChange" | "accept">;

interface LiveInputProps extends InputProps {
  value: string;
  /** Makes the edit for a text, or gives the reason why it cannot be taken. It sees the draft as it was before the typing. */
  accept(text: string): string | undefined;
}

/** Takes effect as it is typed. A text that is refused leaves the old value, and the reason is shown. */
export function LiveInput({ value, accept, ...rest }: LiveInputProps): ReactNode {
  const store = useStore();
  const [typed, setTyped] = useState<{ text: string; reason: string | undefined; visit: object } | null>(null);
  const explain = (reason: string | undefined): void =>
    void (reason && store.tell({ text: `${reason} It stays as it was.` }));

  function onChange(text: string): void {
    const visit = typed?.visit ?? {};
    const reason = store.retype(visit, () => accept(text));
    setTyped({ text, reason, visit });
    // A field is often emptied on the way to another text.
    if (text !== "") explain(reason);
  }

  function leave(): void {
    explain(typed?.reason);
    setTyped(null);
  }

  return (
    <input
      className="input"
      type="text"
      spellCheck={false}
      {...rest}
      value={typed?.text ?? value}
      aria-invalid={typed?.reason !== undefined}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={({ key }) => key === "Enter" && leave()}
      onBlur={leave}
    />
  );
}

interface NumberProps extends InputProps {
  value: number;
  min?: number;
  max?: number;
  step?: 1 | "any";
  /** It may give a reason to refuse the number. */
  onChange(value: number): unknown;
}

export function NumberInput({
  value,
  min = -1e9,
  max = 1e9,
  step = 1,
  onChange,
  ...rest
}: NumberProps & { "aria-label": string }): ReactNode {
  function accept(text: string): string | undefined {
    const number = text.trim() === "" ? Number.NaN : Number(text);
    if (!(number >= min && number <= max && (step === "any" || Number.isInteger(number)))) {
      const range = `from ${min.toLocaleString("en")} to ${max.toLocaleString("en")}`;
      return `${rest["aria-label"]} must be a ${step === "any" ? "number" : "whole number"} ${range}.`;
    }
    const reason = onChange(number);
    return typeof reason === "string" ? reason : undefined;
  }
  return <LiveInput type="number" {...{ min, max, step, accept }} {...rest} value={String(value)} />;
}

export function NumberField({ label, ...rest }: NumberProps & { label: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the component is an input
    <label className="field">
      <span>{label}</span>
      <NumberInput aria-label={label} {...rest} />
    </label>
  );
}

export function Check({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

/** A caption over a control that has its own name. */
export function Captioned({ caption, children }: { caption: string; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      <span aria-hidden="true">{caption}</span>
      {children}
    </div>
  );
}

interface PaletteProps {
  label: string;
  chosen: readonly string[];
  onPick(name: string): void;
  /** Adds a button for each chosen tile that has been removed, by which to let go of it. */
  showsRemoved?: boolean;
  /** More buttons, after the tiles. */
  children?: ReactNode;
}

export function Palette({ label, chosen, onPick, showsRemoved, children }: PaletteProps): ReactNode {
  const names = new Set([...useContext(Looks).map(({ name }) => name), ...(showsRemoved ? chosen : [])]);
  return (
    <fieldset className="studio-palette" aria-label={label}>
      {[...names].map((name) => (
        <Swatch key={name} label={name} pressed={chosen.includes(name)} onClick={() => onPick(name)}>
          <Tile name={name} />
        </Swatch>
      ))}
      {children}
    </fieldset>
  );
}

export function Swatch({
  label,
  pressed,
  ...rest
}: ComponentProps<"button"> & { label: string; pressed: boolean }): ReactNode {
  return (
    <button type="button" className="studio-swatch" aria-label={label} title={label} aria-pressed={pressed} {...rest} />
  );
}

export const toggled = <T,>(items: readonly T[], item: T): T[] =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
