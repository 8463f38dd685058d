// The scenario as the console's room.
import { join } from "node:path";
import { CAST } from "../../demo/cast.ts";
import { fileOf, idOf, PICTURES, srcOf } from "../../demo/files.ts";
import { FLOORS, GRID, HEIGHT, WIDTH } from "../../demo/plan.ts";
import { stackedScene } from "../../demo/scene.ts";
import type { Setup } from "../game/play/setup.ts";
import { ShippedPictures, type Demo } from "../node/demo.ts";
import { importScene } from "../game/scene/import.ts";
import type { Token } from "../game/scene/model.ts";

const SIZE = { width: WIDTH * GRID, height: HEIGHT * GRID };

function setup(): Setup {
  const { scene, otherFloors, tokens } = importScene(stackedScene(), undefined, { ...SIZE, showsVideo: false });
  const players = CAST.filter(({ isInvestigator }) => isInvestigator).map(({ name }, index) => ({
    id: `p${index + 1}`,
    name: `${name}'s player`,
  }));
  return {
    scene,
    otherFloors,
    // In Foundry, owners and ratings come from the actors.
    tokens: CAST.map(({ id, name, skills }): Token => ({
      ...tokens.find((token) => token.id === idOf(id))!,
      actor: null,
      portrait: null,
      owners: players.filter((player) => player.name.startsWith(name)).map((player) => player.id),
      ratings: Object.entries(skills).map(([skill, value]) => ({ skill, value })),
    })),
    players,
    rules: "coc7",
    files: FLOORS.map(({ id }) => ({ src: srcOf(id), digest: fileOf(id), stamp: "", ...SIZE })),
  };
}

export const houseIn = (distDir: string): Demo => ({
  setup,
  pictures: new ShippedPictures(
    join(distDir, PICTURES),
    FLOORS.map(({ id }) => fileOf(id)),
  ),
});
