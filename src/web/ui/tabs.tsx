import { type KeyboardEvent, type ReactNode, useId } from "react";

interface TabsProps<Name extends string> {
  label: string;
  names: readonly Name[];
  selected: Name;
  onSelect: (name: NoInfer<Name>) => void;
  /** A count to show beside a tab's name. */
  counts?: Partial<Record<Name, number>>;
  /** The selected tab's panel. */
  children: ReactNode;
}

export function Tabs<Name extends string>(props: TabsProps<Name>): ReactNode {
  const { label, names, selected, onSelect, counts, children } = props;
  const id = useId();
  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    const next = (names.indexOf(selected) + move + names.length) % names.length;
    onSelect(names[next]);
    (event.currentTarget.children[next] as HTMLElement).focus();
  }
  return (
    <>
      <div className="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {names.map((name, index) => (
          <button
            key={name}
            id={`${id}-${index}`}
            type="button"
            role="tab"
            aria-selected={name === selected}
            aria-controls={id}
            tabIndex={name === selected ? 0 : -1}
            onClick={() => onSelect(name)}
          >
            {name}
            {!!counts?.[name] && <span className="badge accent">{counts[name]}</span>}
          </button>
        ))}
      </div>
      <div className="tab-panel" id={id} role="tabpanel" aria-labelledby={`${id}-${names.indexOf(selected)}`}>
        {children}
      </div>
    </>
  );
}
