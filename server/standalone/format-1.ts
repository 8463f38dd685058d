// In format 1, `serve --scene` put a stage straight into the log, and its file was not kept. A keeper now moves a token
// or a door by editing its document, so such a stage is given documents for those.
import { toPixels } from "../../geometry/basics/fixed.ts";
import { doorFields } from "../../schemas/foundry-data/standalone.ts";
import type { KeeperCommand } from "../../schemas/wire/messages.ts";
import { squares } from "../game/scene/model.ts";
import { sceneOfStage, type Stage } from "../game/truth/state.ts";
import { commandsToProtect, positionOf } from "./scene.ts";

export function commandsToMigrate(stage: Stage): KeeperCommand[] {
  const setting = sceneOfStage(stage);
  const { name, width, height, gridSize } = setting;
  const walls = new Map(
    [...stage.floors.values()].flatMap(({ occluders }) => occluders.all.map((wall) => [wall.id, wall])),
  );
  const scene = {
    name,
    width: toPixels(width),
    height: toPixels(height),
    padding: 0,
    grid: { size: gridSize },
    walls: [...walls.values()].flatMap(({ id, a, b, door }) =>
      door
        ? { _id: id, c: [a.x, a.y, b.x, b.y].map(toPixels), door: door.secret ? 2 : 1, ...doorFields(door.state) }
        : [],
    ),
    tokens: [...stage.tokens.values()].map((token) => ({
      _id: token.id,
      name: token.name,
      actorId: token.lineage,
      ...positionOf(token.at, token),
      width: token.width / squares(setting, 1),
      height: token.height / squares(setting, 1),
    })),
  };
  return commandsToProtect(scene, { hasArt: false, isOfFormat1: true }, setting);
}
