// A player's controls for doors, stairs, floors and gait. Foundry's own door controls need a pointer.
import type { JSX } from "preact";
import { middleOf } from "../../../../geometry/basics/point.ts";
import type { Gait, Way } from "../../../../schemas/wire/messages.ts";
import { directionOf, doorsInReach, offsetOf, ownTokens } from "../../../client/view/direction-words.ts";
import { inBackground, t } from "../../basics/text.ts";
import { Button, Menu } from "../../ui/controls.tsx";
import type { PlayerConnection } from "../connection.ts";

const GAITS = ["sneaking", "normal", "loud"] as const;

export function Doors({ connection }: { connection: PlayerConnection }): JSX.Element | null {
  const { disclosed, situation } = connection;
  if (disclosed === undefined || situation !== "playing") return null;
  return (
    <div class="keyhole-buttons" role="group" aria-label={t("doors")}>
      {doorsInReach(disclosed).map((door) => {
        const [open, place] = [door.state !== "open", t(`place-${directionOf(offsetOf(disclosed, middleOf(door)))}`)];
        return (
          <Button
            key={door.id}
            label={t(open ? "openDoor" : "closeDoor", { place })}
            act={() => connection.intend({ kind: "UseDoor", door: door.id, open })}
          />
        );
      })}
    </div>
  );
}

export function Floors({ connection }: { connection: PlayerConnection }): JSX.Element | null {
  const { floor, floors = [] } = connection.disclosed?.scenery ?? {};
  const choices = floors.toReversed().map(({ id, name }) => [String(id), name] as const);
  const lookAt = (id: string): Promise<unknown> => connection.intend({ kind: "LookAt", floor: Number(id) });
  return floors.length < 2 ? null : <Menu label={t("floor")} choices={choices} value={String(floor)} choose={lookAt} />;
}

export function Ways({ connection }: { connection: PlayerConnection }): JSX.Element | null {
  const { lists, attributes } = connection.disclosed ?? {};
  const ways = lists?.Ways.ways ?? [];
  const labelOf = ({ entity, id, climb }: Way): string => {
    const count = Math.abs(climb);
    const teleports = ways.filter((way) => way.entity === entity && way.climb === 0);
    const stairs = t(climb > 0 ? "way-up" : "way-down", { count });
    const teleport = teleports.length > 1 ? t("way-numbered", { number: id - teleports[0]!.id + 1 }) : t("way-through");
    const label = climb === 0 ? teleport : stairs;
    return ways.every((way) => way.entity === entity)
      ? label
      : t("wayOf", { name: attributes!.get(entity)?.name ?? t("aShape"), way: label });
  };
  return ways.length === 0 ? null : (
    <div class="keyhole-ways" role="group" aria-label={t("ways")}>
      {ways.map((way) => (
        <Button
          key={`${way.entity} ${way.id}`}
          label={labelOf(way)}
          act={() => connection.intend({ kind: "TakeWay", entity: way.entity, way: way.id })}
        />
      ))}
    </div>
  );
}

export function Gaits({ connection }: { connection: PlayerConnection }): JSX.Element {
  const { disclosed } = connection;
  const own = disclosed ? ownTokens(disclosed).map(({ id }) => ({ id, ...disclosed.attributes.get(id)! })) : [];
  const choose = (entity: number, gait: Gait): void =>
    // Drawn again, so that a refused choice goes back to what holds.
    inBackground(connection.intend({ kind: "ChooseGait", entity, gait }).then(connection.changed.emit));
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
