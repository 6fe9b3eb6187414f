import type { Answer, Request, Rules } from "./messages.ts";

type WithoutRules<R> = R extends Request ? Omit<R, "rules"> : never;

/** Asks the worker. Wait for one answer before asking again. After the signal has aborted, no answer comes. */
export type Adviser = <R extends WithoutRules<Request>>(request: R) => Promise<Answer<R["type"]>>;

/** Starts a worker, which is ended at once when `signal` aborts. */
export function startAdviser(rules: Rules, signal: AbortSignal): Adviser {
  const worker = new Worker(new URL("./adviser-worker.ts", import.meta.url), { type: "module" });
  signal.addEventListener("abort", () => worker.terminate());
  return (request) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => signal.aborted || resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        resolve({ ok: false, error: { code: "load", message: event.message || "Its script could not be loaded." } });
      };
      worker.postMessage({ ...request, rules });
    });
}
