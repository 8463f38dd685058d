// A player's ears and feet: listening at doors, and how loudly they move.
import type { JSX } from "preact";
import { middleOf } from "../../../../geometry/basics/point.ts";
import type { Gait, KnownDoor, Listening } from "../../../../schemas/wire/messages.ts";
import { directionOf, doorsToListenAt, offsetOf, ownTokens } from "../../../client/view/direction-words.ts";
import { inBackground, t } from "../../basics/text.ts";
import { Button } from "../../ui/controls.tsx";
import { Section } from "../../ui/section.tsx";
import type { Player } from "../player.ts";

const GAITS = ["sneaking", "normal", "loud"] as const;
const CARDS_SHOWN = 5;

export interface ListenOffer {
  readonly door: KnownDoor;
  readonly label: string;
  readonly act: () => Promise<void>;
}

export function listenOffers(player: Player): ListenOffer[] {
  const { disclosed, situation } = player;
  if (disclosed === undefined || situation !== "playing") return [];
  return doorsToListenAt(disclosed).map((door) => ({
    door,
    label: t("listenAt", { place: t(`place-${directionOf(offsetOf(disclosed, middleOf(door)))}`) }),
    async act() {
      if (await player.intend({ kind: "ListenAt", door: door.id })) player.captions.add(t("youListen"));
    },
  }));
}

function Card({ player, listening: { id, push, told } }: { player: Player; listening: Listening }): JSX.Element {
  return (
    <li class="keyhole-card">
      <b>{t("youListen")}</b>
      <p class="keyhole-hint">{t("listenIsSecret")}</p>
      {told && <p class="keyhole-told">{told}</p>}
      <p role="status">{push !== "unasked" && t(`ownPush-${push}`)}</p>
      {push === "unasked" && (
        <Button label={t("askToPush")} act={() => player.intend({ kind: "AskToPush", listening: id })} />
      )}
    </li>
  );
}

export function OwnListenings({ player }: { player: Player }): JSX.Element | null {
  const [offers, listenings] = [listenOffers(player), player.listenings.slice(-CARDS_SHOWN).reverse()];
  return player.disclosed === undefined && listenings.length === 0 ? null : (
    <Section name="yourListening">
      {offers.map(({ door, label, act }) => (
        <Button key={door.id} label={label} act={act} />
      ))}
      {offers.length === 0 && <p class="keyhole-hint">{t("noDoorInReach")}</p>}
      <ul>
        {listenings.map((listening) => (
          <Card key={listening.id} player={player} listening={listening} />
        ))}
      </ul>
    </Section>
  );
}

export function Gaits({ player }: { player: Player }): JSX.Element {
  const { disclosed } = player;
  const own = disclosed ? ownTokens(disclosed).map(({ id }) => ({ id, ...disclosed.attributes.get(id)! })) : [];
  const choose = (entity: number, gait: Gait): void =>
    // Drawn again, so that a refused choice goes back to what holds.
    inBackground(player.intend({ kind: "ChooseGait", entity, gait }).then(player.changed));
  return (
    <>
      {own.map(({ id, name, gait }) => (
        <label key={id} class="keyhole-row">
          <span>{own.length > 1 ? t("ownGaitOf", { name: name ?? t("aShape") }) : t("ownGait")}</span>
          <select value={gait!} onChange={({ currentTarget }) => choose(id, currentTarget.value as Gait)}>
            {gait === "silent" && (
              <option value="silent" disabled>
                {t("ownGait-silent")}
              </option>
            )}
            {GAITS.map((each) => (
              <option key={each} value={each}>
                {t(`ownGait-${each}`)}
              </option>
            ))}
          </select>
        </label>
      ))}
    </>
  );
}
