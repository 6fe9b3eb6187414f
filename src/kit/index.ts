export type { Aura } from "./aura.ts";
export type { EventForm, EventForms, SeenEvent } from "./event-forms.ts";
export { type Kit, kitFor } from "./kit.ts";
export type { Countdown } from "./timer.ts";
export { drawCards, type Secrets, type ZoneKind, type ZoneView } from "./zones.ts";
