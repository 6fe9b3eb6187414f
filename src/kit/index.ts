export type { Aura } from "./aura.ts";
export { drawCards } from "./draw-cards.ts";
export type { EventForm, EventForms, SeenEvent } from "./event-forms.ts";
export { form } from "./form/index.ts";
export { type Kit, kitFor } from "./kit.ts";
export type { Countdown } from "./timer.ts";
export type { Secrets, ZoneKind, ZoneView } from "./zone-types.ts";
