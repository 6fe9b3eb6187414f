import "./styles/index.css";
import { KnockonError } from "knockon";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";

// A refusal that a page has shown to the visitor is no fault of the app's.
const onCaughtError = (error: unknown): unknown => error instanceof KnockonError || console.error(error);

createRoot(document.getElementById("app") as HTMLElement, { onCaughtError }).render(<App />);
