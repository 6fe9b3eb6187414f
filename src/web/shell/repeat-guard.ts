// Keeps a double tap, a double click or a held key from taking a second action, on every page.
//
// A press is watched for a moment. If it took an action, or if another control comes to lie where it landed, a
// transparent shield covers that spot for the rest of the moment. Presses anywhere else go through at once, and so do
// repeats on a control that stays and sends nothing, such as Next step. A test driver sees the shield and waits for it.

const GUARD_MS = 400;
/** How far, in pixels, the second press of a pair may land from the first. */
const MOUSE_RADIUS = 6;
const TOUCH_RADIUS = 22;

const CONTROLS = "button, a[href], input, select, summary, label, [role=button], [role=tab]";

interface Press {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly time: number;
  readonly control: Element | null;
  readonly text: string | null | undefined;
  guarded: boolean;
}

const shield = Object.assign(document.createElement("div"), { className: "repeat-shield" });
const pageChanges = new MutationObserver(updateShield);
let last: Press | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;
let watching = false;
let acted = false;
/** The press that is going on. `repeats` is the one before it, if that was a moment ago on the same, unchanged control. */
let down: { byMouse: boolean; isRepeat: boolean; repeats: Press | null } = {
  byMouse: true,
  isRepeat: false,
  repeats: null,
};

/** Says that the press being handled has done something that must not be done twice. */
export function guardAgainstRepeat(): void {
  acted = true;
  updateShield();
}

function controlChanged({ x, y, control, text }: Press): boolean {
  const now = document.elementFromPoint(x, y)?.closest(CONTROLS) ?? null;
  if (now?.closest("[data-repeatable]")) return false;
  // A second press outside a dialog that has just opened would close it.
  const dialog = document.querySelector("dialog[open]");
  return now !== control || now?.textContent !== text || (!!control && !!dialog && !dialog.contains(control));
}

function updateShield(): void {
  if (!last || !watching) return;
  last.guarded ||= acted || controlChanged(last);
  // Nothing outside a modal dialog can be hit.
  const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (!last.guarded || shield.parentNode === parent) return;
  const { x, y, radius } = last;
  Object.assign(shield.style, { left: `${x - radius}px`, top: `${y - radius}px`, width: `${2 * radius}px` });
  parent.append(shield);
}

function stopWatching(): void {
  watching = false;
  clearTimeout(timer);
  pageChanges.disconnect();
  shield.remove();
}

const isAt = ({ clientX, clientY }: MouseEvent, { x, y, radius }: Press): boolean =>
  Math.max(Math.abs(clientX - x), Math.abs(clientY - y)) <= radius;

const isAtGuardedSpot = (event: MouseEvent): boolean => !!last?.guarded && isAt(event, last);

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onPointerDown(event: PointerEvent): void {
  // The events' own times still tell a repeat when a busy page handles it late.
  const before = last && isAt(event, last) && event.timeStamp - last.time < GUARD_MS ? last : null;
  const isRepeat = event.target === shield || !!before?.guarded;
  const repeats = before && !controlChanged(before) ? before : null;
  down = { byMouse: event.pointerType === "mouse", isRepeat, repeats };
  if (isRepeat) {
    swallow(event);
    return;
  }
  stopWatching();
  // A press elsewhere ends the pair even if no click follows it, as when it dismisses a dialog.
  if (!isAtGuardedSpot(event)) last = null;
  acted = false;
}

function onClick(event: MouseEvent): void {
  const { detail, clientX: x, clientY: y, timeStamp: time } = event;
  if (detail === 0 || !event.isTrusted) return;
  // The system's own limit for a double click may be longer than ours.
  const isDoubleClick = down.byMouse && detail === 2 && isAtGuardedSpot(event);
  // The first press may take effect late, while the second is held down.
  const changedMeanwhile = !!down.repeats && controlChanged(down.repeats);
  if (down.isRepeat || isDoubleClick || changedMeanwhile) {
    swallow(event);
    return;
  }
  const control = document.elementFromPoint(x, y)?.closest(CONTROLS) ?? null;
  const radius = down.byMouse ? MOUSE_RADIUS : TOUCH_RADIUS;
  stopWatching();
  last = { x, y, radius, time, control, text: control?.textContent, guarded: false };
  watching = true;
  pageChanges.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  // The guarded time begins once the page has handled the click, however long that takes.
  timer = setTimeout(() => {
    timer = setTimeout(stopWatching, GUARD_MS);
  });
  updateShield();
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, repeat, ctrlKey, metaKey } = event;
  const target = event.target as Element;
  if (!repeat || ctrlKey || metaKey || target.closest("textarea, [contenteditable]")) return;
  const isShortcut = key.length === 1 && !target.closest("input") && (key !== " " || target.closest(CONTROLS));
  if (key === "Enter" || isShortcut) swallow(event);
}

export function installRepeatGuard(): void {
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("pointerup", (event) => down.isRepeat && swallow(event), true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
}
