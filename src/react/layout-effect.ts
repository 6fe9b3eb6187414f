import { useEffect, useLayoutEffect as useInBrowser } from "react";

/** React 18 warns of its own `useLayoutEffect` when a server renders it, where neither kind of effect runs. */
export const useLayoutEffect: typeof useInBrowser = typeof document === "undefined" ? useEffect : useInBrowser;
