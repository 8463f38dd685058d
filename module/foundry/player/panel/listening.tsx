// Listening at doors, in a player's tab.
import type { JSX } from "preact";
import { middleOf } from "../../../../geometry/basics/point.ts";
import type { KnownDoor, Listening } from "../../../../schemas/wire/messages.ts";
import { directionOf, doorsToListenAt, offsetOf } from "../../../client/view/direction-words.ts";
import { t } from "../../basics/text.ts";
import { Button } from "../../ui/controls.tsx";
import { Section } from "../../ui/section.tsx";
import type { Captions } from "../captions.ts";
import type { PlayerConnection } from "../connection.ts";

const CARDS_SHOWN = 5;

export interface ListenOffer {
  readonly door: KnownDoor;
  readonly label: string;
  readonly act: () => Promise<void>;
}

export interface ListenProps {
  readonly connection: PlayerConnection;
  readonly captions: Captions;
}

export function listenOffers({ connection, captions }: ListenProps): ListenOffer[] {
  const { disclosed, situation } = connection;
  if (disclosed === undefined || situation !== "playing") return [];
  return doorsToListenAt(disclosed).map((door) => ({
    door,
    label: t("listenAt", { place: t(`place-${directionOf(offsetOf(disclosed, middleOf(door)))}`) }),
    async act() {
      if (await connection.intend({ kind: "ListenAt", door: door.id })) captions.add(t("youListen"));
    },
  }));
}

function cardOf(connection: PlayerConnection, { id, push, told }: Listening): JSX.Element {
  return (
    <li key={id} class="keyhole-card">
      <b>{t("youListen")}</b>
      <p class="keyhole-hint">{t("listenIsSecret")}</p>
      {told && <p class="keyhole-told">{told}</p>}
      <p role="status">{push !== "unasked" && t(`ownPush-${push}`)}</p>
      {push === "unasked" && (
        <Button label={t("askToPush")} act={() => connection.intend({ kind: "AskToPush", listening: id })} />
      )}
    </li>
  );
}

export function OwnListenings({ connection, captions }: ListenProps): JSX.Element | null {
  const offers = listenOffers({ connection, captions });
  const open = [...(connection.client?.disclosed.listenings.values() ?? [])].filter(({ isOver }) => !isOver);
  const listenings = open.slice(-CARDS_SHOWN).reverse();
  return connection.disclosed === undefined && listenings.length === 0 ? null : (
    <Section name="yourListening">
      {offers.map(({ door, label, act }) => (
        <Button key={door.id} label={label} act={act} />
      ))}
      {offers.length === 0 && <p class="keyhole-hint">{t("noDoorInReach")}</p>}
      <ul>{listenings.map((listening) => cardOf(connection, listening))}</ul>
    </Section>
  );
}
