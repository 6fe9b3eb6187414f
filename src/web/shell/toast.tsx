import { type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import { IconButton } from "../ui/index.ts";

interface ToastProps {
  tone: "warn" | "bad";
  text: string;
  className?: string;
}

/** A notice that floats over the page, so that nothing moves when it comes. Once dismissed, it returns with new text. */
export function Toast({ tone, text, className = "" }: ToastProps): ReactNode {
  const [dismissed, setDismissed] = useState<string | null>(null);
  if (dismissed === text) return null;
  return createPortal(
    <div className={`toast notice ${tone} ${className}`} role={tone === "bad" ? "alert" : "status"}>
      <span className="grow">{text}</span>
      <IconButton icon="close" label="Dismiss" onClick={() => setDismissed(text)} />
    </div>,
    document.getElementById("toasts") as HTMLElement,
  );
}
