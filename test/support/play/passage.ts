import { house, id, token } from "./house.ts";
import { DARK, wall } from "./scenes.ts";

export const ORGAN = "sounds/SECRET-organ.wav";

/** Ada stands at (450, 250) in a dark passage, between doors at (300, 250) and (600, 250). A lamp is behind the second. */
export function passage() {
  const world = house(13);
  const [scene] = world.scenes;
  const west = [wall([300, 0, 300, 200]), wall([300, 200, 300, 300], { door: 1, ds: 0 }), wall([300, 300, 300, 600])];
  scene.walls.push(...west.map((each, index) => ({ _id: id(`west${index}x`), ...each })));
  Object.assign(scene, DARK, {
    tiles: [],
    tokens: [token("Ada", 400, 200)],
    lights: [{ _id: id("lamp"), x: 750, y: 250, config: { dim: 60, bright: 20 } }],
    sounds: [{ _id: id("organ"), x: 850, y: 250, radius: 190, volume: 1, path: ORGAN }],
  });
  return { ...world, actors: world.actors.filter(({ type }) => type === "character") };
}
