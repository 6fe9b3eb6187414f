import { type ReactNode, useState } from "react";
import { brief } from "../words.ts";
import { isBranch } from "./diff.ts";

export function JsonTree({ value }: { value: unknown }): ReactNode {
  if (!isBranch(value)) return <code>{JSON.stringify(value)}</code>;
  return (
    <ul className="json plain-list">
      {Object.entries(value).map(([name, item]) => (
        <li key={name}>
          <Field name={name} value={item} />
        </li>
      ))}
    </ul>
  );
}

/** A branch is drawn only once it is opened, since a view may be large. */
function Field({ name, value }: { name: string; value: unknown }): ReactNode {
  const [open, setOpen] = useState(false);
  if (!isBranch(value) || Object.keys(value).length === 0) {
    return (
      <>
        <b>{name}</b> {JSON.stringify(value)}
      </>
    );
  }
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <b>{name}</b> <span className="muted">{brief(value, 60)}</span>
      </summary>
      {open && <JsonTree value={value} />}
    </details>
  );
}
