// The parts that boards are made of. Their styles are in styles/, which the app loads with every board.
export { eventIn } from "./events.ts";
export { useAnimate } from "./hooks/animate.ts";
export { ARROW_KEYS, useShortcuts, useStateFor, useTaps } from "./hooks/input.ts";
export { Button, IconButton } from "./parts/button.tsx";
export { Dialog } from "./parts/dialog.tsx";
export { Icon } from "./parts/icon.tsx";
export { Viewport } from "./parts/viewport.tsx";
