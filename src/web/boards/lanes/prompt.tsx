import type { Preview } from "knockon";
import { Button } from "knockon/board";
import { LANES_CARDS, type LanesCardId, lanesAttack } from "knockon/games";
import { type ShownMatch, useLog, useMatch, useStep } from "knockon/react";
import type { ReactNode } from "react";
import { CardLine } from "./card.tsx";
import { cardPick } from "./picks.ts";
import type { Scene } from "./scene.ts";
import type { Lanes, SeenEvent, View } from "./types.ts";
import { titleOf } from "./wording.ts";

/** The card of a piece on the field, or of a spot in the hand. */
function cardAt(view: View, id: unknown): LanesCardId | undefined {
  const piece = [...view.drones, ...view.mines, ...view.fuses].find((other) => other.id === id);
  return piece?.card ?? view.hands.flat().find((card) => card && String(id).startsWith(`${card} `)) ?? undefined;
}

function nextPick({ view, picker }: Scene): string {
  const id = cardAt(view, picker.picked[0].id);
  if (id === undefined) return "";
  const card = LANES_CARDS[id];
  const picks = [...picker.options.keys()];
  const lanes = picks.some((pick) => pick.startsWith("lane"));
  if (picks.includes("ship")) return `Choose a target for ${card.name}${lanes ? ", or a lane to move to" : ""}.`;
  if (picks.includes("play")) return `Play ${card.name}?`;
  const aim = card.kind === "tactic" && card.aim === "friend" ? "one of your drones" : "an enemy drone";
  return `Choose ${lanes ? "a lane" : aim} for ${card.name}.`;
}

function question(scene: Scene, { choice, legalActions }: ShownMatch<Lanes>): string {
  const { view, picker } = scene;
  const attacker = view.drones.find(({ id }) => id === scene.attacker);
  if (attacker) {
    const blow = `${LANES_CARDS[attacker.card].name} attacks your ship for ${lanesAttack(view, attacker)}`;
    return `${blow}. Choose a drone to intercept.`;
  }
  const asking = choice && cardAt(view, scene.acting);
  if (asking) return `Use ${LANES_CARDS[asking].name}?`;
  if (picker.picked.length > 0) return nextPick(scene);
  const held = view.hands[scene.near].find((card) => card && picker.inspected?.startsWith(`${card} `));
  if (held && !picker.options.has(cardPick(held))) {
    const { name, cost } = LANES_CARDS[held];
    return `${name} ${cost > view.ships[scene.near].energy ? `needs ${cost} energy` : "has no target now"}.`;
  }
  if (legalActions.length === 1) return "Nothing left to do: pass.";
  return view.passed ? "They passed. Act, or pass to end the round." : "Choose a card or a ready drone.";
}

/** The aimed action, and a word on what it would set off. */
function describePreview(view: View, { steps: [first, ...rest] }: Preview<View, SeenEvent>): string | undefined {
  if (!first) return undefined;
  if (first.events.some(({ type }) => type === "shipTargeted")) return `${first.label}. They may intercept.`;
  const cards = rest.flatMap(({ reactor }) => cardAt(view, reactor) ?? cardAt(first.stateAfter, reactor) ?? []);
  const names = [...new Set(cards)].map((card) => LANES_CARDS[card].name);
  return `${first.label}.${names.length > 0 ? ` It sets off ${names.join(", ")}.` : ""}`;
}

/** Says what to do next or what is happening, and what the card in question does. */
export function Prompt({ scene, preview }: { scene: Scene; preview: Preview<View, SeenEvent> | null }): ReactNode {
  const match = useMatch<Lanes>();
  const steps = useLog<Lanes>().at(-1)?.steps ?? [];
  const { coming } = useStep<Lanes>();
  const { view, picker, attacker } = scene;
  const asked = match.legalActions.length > 0;

  const previewText =
    preview && picker.picked.length > 0 && !picker.options.has("play") && describePreview(view, preview);
  const shown = coming ?? steps.at(-1);
  const happening = shown && shown.type !== "setup" && titleOf(shown, (seat) => match.seats[seat].name);
  const text = asked ? previewText || question(scene, match) : happening;

  const played = (coming?.action ? coming : steps[0])?.events.find((event) => event.type === "cardPlayed")?.card;
  const ids = [picker.inspected, picker.picked[0]?.id, scene.acting, attacker];
  const card = ids.map((id) => cardAt(view, id)).find(Boolean) ?? played;

  const answer = (pick: string, label: string, className = ""): ReactNode =>
    picker.options.has(pick) && (
      <Button {...picker.bind({ id: pick, pick }, true)} className={className}>
        {label}
      </Button>
    );

  return (
    <div className="lanes-prompt" data-urgent={asked && match.choice ? "" : undefined}>
      <p className="lanes-ask" aria-live={asked ? "polite" : "off"}>
        {text}
      </p>
      <p className="lanes-detail">{card && <CardLine id={card} />}</p>
      <div className="lanes-answers">
        {picker.armed && (
          <Button {...picker.bind(picker.armed, true)} className="primary">
            Confirm
          </Button>
        )}
        {answer("play", "Play", "primary")}
        {answer("yes", "Yes", "primary")}
        {!picker.armed && answer("no", attacker ? "Let it through" : "No")}
        {(picker.picked.length > 0 || picker.armed) && (
          <Button className="quiet square" icon="close" aria-label="Cancel" onClick={picker.cancel} />
        )}
      </div>
    </div>
  );
}
