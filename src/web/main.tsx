import "./no-eval.ts";
import "./styles/index.css";
import { KnockonError } from "knockon";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { installRepeatGuard } from "./shell/repeat-guard.ts";

// A KnockonError is shown to the visitor by an error boundary, so it is not logged as well.
const onCaughtError = (error: unknown): unknown => error instanceof KnockonError || console.error(error);

installRepeatGuard();
createRoot(document.getElementById("app") as HTMLElement, { onCaughtError }).render(<App />);
