// Foundry's door controls need a pointer.
import type { JSX } from "preact";
import { middleOf } from "../../../../geometry/basics/point.ts";
import { directionOf, doorsInReach, offsetOf } from "../../../client/view/direction-words.ts";
import { t } from "../../basics/text.ts";
import { Button } from "../../ui/controls.tsx";
import type { Player } from "../player.ts";

export function Doors({ player }: { player: Player }): JSX.Element | null {
  const { disclosed, situation } = player;
  if (disclosed === undefined || situation !== "playing") return null;
  return (
    <div class="keyhole-buttons" role="group" aria-label={t("doors")}>
      {doorsInReach(disclosed).map((door) => {
        const [open, place] = [door.state !== "open", t(`place-${directionOf(offsetOf(disclosed, middleOf(door)))}`)];
        return (
          <Button
            key={door.id}
            label={t(open ? "openDoor" : "closeDoor", { place })}
            act={() => player.intend({ kind: "UseDoor", door: door.id, open })}
          />
        );
      })}
    </div>
  );
}
