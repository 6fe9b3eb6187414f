import type { ReactNode } from "react";
import { prefer, usePreferences } from "../preferences.ts";

export function NameField(): ReactNode {
  const { name } = usePreferences();
  return (
    <label className="field">
      <span>Your name</span>
      <input
        className="input"
        value={name}
        placeholder="Guest"
        maxLength={32}
        autoComplete="nickname"
        onChange={(event) => prefer({ name: event.target.value })}
      />
    </label>
  );
}
