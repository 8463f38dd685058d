// The keeper's say over what players know of the floor in view.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FogAction, Secret } from "../../../../schemas/wire/messages.ts";
import { inBackground, t } from "../../basics/text.ts";
import { viewedFloor } from "../../platform/documents.ts";
import { Button, Menu } from "../../ui/controls.tsx";
import { ask } from "../../ui/dialogs.tsx";
import { pick } from "../../ui/pick-on-canvas.ts";
import { ToolSection } from "../../ui/section.tsx";
import { SECRET_DOOR } from "../walls/permeability.ts";
import { playerChoices, type StageProps } from "./parts.tsx";

function Fog({ connection, stage }: StageProps): JSX.Element {
  const [whom, setWhom] = useState("");
  const players = connection.players.filter(({ id }) => whom === "" || id === whom);
  const change = (action: FogAction, box = {}): Promise<unknown> => {
    const [level, ids] = [viewedFloor().level ?? "", players.map(({ id }) => id)];
    return connection.command({ kind: "ChangeFog", stage, level, players: ids, action, ...box });
  };
  const inBox = (action: "reveal" | "hide") => async (): Promise<void> => {
    const box = await pick("box", t(`fogPick-${action}`));
    if (box && box.from.x !== box.to.x && box.from.y !== box.to.y) await change(action, box);
  };
  // What has been sent cannot be taken back, so this one asks.
  const revealAll = async (): Promise<void> => {
    const body = <p>{t("fogAllQuestion", { names: players.map(({ name }) => name) })}</p>;
    if (await ask({ title: t("fogRevealAll"), body, yes: t("fogRevealAll") })) await change("reveal");
  };
  return (
    <div class="keyhole-form">
      <Menu label={t("fogOf")} choices={playerChoices(connection, t("everyone"))} value={whom} choose={setWhom} />
      <div class="keyhole-buttons">
        <Button label={t("fogReveal")} act={inBox("reveal")} />
        <Button label={t("fogHide")} act={inBox("hide")} />
        <Button label={t("fogRevealAll")} act={revealAll} />
        <Button label={t("fogReset")} act={() => change("reset")} />
        <Button label={t("fogRestore")} act={() => change("restore")} />
      </div>
    </div>
  );
}

interface RevealProps extends StageProps {
  readonly secret: Secret;
  readonly id: string;
  readonly name: string;
  readonly children?: JSX.Element;
}

function RevealRow({ connection, stage, secret, id, name, children }: RevealProps): JSX.Element {
  const reveals = connection.latest("Reveals", stage)?.reveals ?? [];
  const revealed = reveals.find((each) => each.secret === secret && each.id === id)?.players ?? [];
  const toggle = (player: string) => (): void => {
    const players = connection.players
      .map((each) => each.id)
      .filter((each) => revealed.includes(each) !== (each === player));
    inBackground(connection.command({ kind: "Reveal", stage, secret, id, players }));
  };
  return (
    <li class="keyhole-card">
      <div class="keyhole-row">
        <b>{name}</b>
        {children}
      </div>
      <div class="keyhole-choices" role="group" aria-label={name}>
        {connection.players.map((player) => (
          <label>
            <input type="checkbox" checked={revealed.includes(player.id)} onChange={toggle(player.id)} /> {player.name}
          </label>
        ))}
      </div>
    </li>
  );
}

export function MapSection(props: StageProps): JSX.Element {
  const reveals = props.connection.latest("Reveals", props.stage)?.reveals ?? [];
  const isRevealed = (id: string | null): boolean => reveals.some((each) => each.id === id);
  const tokens = canvas.tokens!.placeables.filter(({ id, controlled }) => controlled || isRevealed(id));
  const doors = canvas.walls!.placeables.map(({ document }) => document).filter(({ door }) => door === SECRET_DOOR);
  return (
    <ToolSection name="map">
      <Fog {...props} />
      <p class="keyhole-hint">{t("revealHint")}</p>
      <ul>
        {tokens.map(({ id, name }) => (
          <RevealRow key={id} {...props} secret="token" id={id} name={name} />
        ))}
        {doors.map(({ id, c: [x0, y0, x1, y1] }, index) => (
          <RevealRow key={id} {...props} secret="door" id={id!} name={t("secretDoor", { number: index + 1 })}>
            <Button label={t("showFault")} act={() => canvas.animatePan({ x: (x0 + x1) / 2, y: (y0 + y1) / 2 })} />
          </RevealRow>
        ))}
      </ul>
    </ToolSection>
  );
}
