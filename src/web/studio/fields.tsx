import { type ComponentProps, type ReactNode, useContext, useState } from "react";
import { Looks, Tile } from "./pictures.tsx";

type InputProps = Omit<ComponentProps<"input">, "value" | "onChange" | "accept">;

/** Passes on each text that `accept` takes, as it is typed. Any other is marked, and dropped when the field is left. */
export function LiveInput({
  value,
  accept,
  ...rest
}: InputProps & { value: string; accept(text: string): boolean }): ReactNode {
  const [typed, setTyped] = useState<{ text: string; ok: boolean } | null>(null);
  return (
    <input
      className="input"
      type="text"
      spellCheck={false}
      {...rest}
      value={typed?.text ?? value}
      aria-invalid={typed?.ok === false}
      onChange={({ target }) => setTyped({ text: target.value, ok: accept(target.value) })}
      onBlur={() => setTyped(null)}
    />
  );
}

interface NumberProps extends InputProps {
  value: number;
  min?: number;
  max?: number;
  step?: 1 | "any";
  onChange(value: number): void;
}

export function NumberInput({ value, min = -1e9, max = 1e9, step = 1, onChange, ...rest }: NumberProps): ReactNode {
  function accept(text: string): boolean {
    const number = text.trim() === "" ? Number.NaN : Number(text);
    const ok = number >= min && number <= max && (step === "any" || Number.isInteger(number));
    if (ok) onChange(number);
    return ok;
  }
  return <LiveInput type="number" {...{ min, max, step, accept }} {...rest} value={String(value)} />;
}

export function NumberField({ label, ...rest }: NumberProps & { label: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the component is an input
    <label className="field">
      <span>{label}</span>
      <NumberInput {...rest} />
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
  /** More buttons, after the tiles. */
  children?: ReactNode;
}

export function Palette({ label, chosen, onPick, children }: PaletteProps): ReactNode {
  return (
    <fieldset className="studio-palette" aria-label={label}>
      {useContext(Looks).map(({ name }) => (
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
