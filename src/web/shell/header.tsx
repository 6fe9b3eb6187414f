import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import { prefer, usePreferences } from "../preferences.ts";
import { Dialog, IconButton, Segmented } from "../ui/index.ts";
import { NameField } from "./name-field.tsx";
import "./shell.css";

const PAGES = [
  ["/", "Play"],
  ["/replay", "Replay"],
  ["/studio", "Studio"],
];

export function Header(): ReactNode {
  const [path] = useLocation();
  const [open, setOpen] = useState(false);
  const section = PAGES.findLast(([href]) => path.startsWith(href))?.[0];
  return (
    <header className="top">
      <Link href="/" className="brand">
        <img src="/icon.svg" alt="" width="26" height="26" />
        Knockon
      </Link>
      <nav aria-label="Main">
        {PAGES.map(([href, name]) => (
          <Link key={href} href={href} aria-current={href === section ? "page" : undefined}>
            {name}
          </Link>
        ))}
      </nav>
      <IconButton icon="sliders" label="Settings" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Settings" onClose={() => setOpen(false)}>
          <Settings />
        </Dialog>
      )}
    </header>
  );
}

function Settings(): ReactNode {
  const { theme, motion } = usePreferences();
  return (
    <div className="stack">
      <NameField />
      <div className="field">
        <span>Theme</span>
        <Segmented
          label="Theme"
          value={theme}
          onChange={(theme) => prefer({ theme })}
          options={[
            ["system", "System"],
            ["light", "Light"],
            ["dark", "Dark"],
          ]}
        />
      </div>
      <div className="field">
        <span>Motion</span>
        <Segmented
          label="Motion"
          value={motion}
          onChange={(motion) => prefer({ motion })}
          options={[
            ["system", "System"],
            ["full", "Full"],
            ["reduced", "Reduced"],
          ]}
        />
      </div>
    </div>
  );
}
