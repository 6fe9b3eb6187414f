import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { IconButton } from "../ui/index.ts";

interface ToastProps {
  tone: "warn" | "bad";
  text: string;
  className?: string;
}

const WARNING_MS = 8000;

/** A notice that floats over the page, so that nothing moves when it comes. A warning goes by itself; an error stays. */
export function Toast({ tone, text, className = "" }: ToastProps): ReactNode {
  const [dismissed, setDismissed] = useState<string | null>(null);
  useEffect(() => {
    if (tone === "bad") return undefined;
    const timer = setTimeout(setDismissed, WARNING_MS, text);
    return () => clearTimeout(timer);
  }, [tone, text]);
  if (dismissed === text) return null;
  return createPortal(
    <div className={`toast notice ${tone} ${className}`} role={tone === "bad" ? "alert" : "status"}>
      <span className="grow">{text}</span>
      <IconButton icon="close" label="Dismiss" onClick={() => setDismissed(text)} />
    </div>,
    document.getElementById("toasts") as HTMLElement,
  );
}
