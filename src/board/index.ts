"use client";

// The table, and the parts that boards are made of. Their styles are in styles/, which the app loads with every board.
export { eventIn } from "./events.ts";
export { useAnimate } from "./hooks/animate.ts";
export { ARROW_KEYS, useShortcuts, useStateFor, useTaps } from "./hooks/input.ts";
export { useMovement } from "./hooks/movement.ts";
export type { Face } from "./infer/faces.ts";
export type { ActionLook, Look, Looks, ZoneLook } from "./looks.ts";
export { Button, IconButton } from "./parts/button.tsx";
export { Card, Hand, Pile } from "./parts/card.tsx";
export { Counter } from "./parts/counter.tsx";
export { Dialog } from "./parts/dialog.tsx";
export { Cell, Grid, Piece } from "./parts/grid.tsx";
export { Icon } from "./parts/icon.tsx";
export { Viewport } from "./parts/viewport.tsx";
export { Controls, tableFor } from "./table/table.tsx";
