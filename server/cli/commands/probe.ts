import { ONE, toPixels, TOTAL_ATTENUATION } from "../../../geometry/basics/fixed.ts";
import { boxAround, boxContains, canvasOf, distance, type Point } from "../../../geometry/basics/point.ts";
import { findPath } from "../../../geometry/routes/path.ts";
import { OccluderSet } from "../../../geometry/walls/occluder-set.ts";
import { totalAttenuation } from "../../../geometry/walls/rays.ts";
import { squares, type Scene } from "../../game/scene/model.ts";
import { inPixels } from "../common/text.ts";

function pathBetween(scene: Scene, occluders: OccluderSet, from: Point, to: Point): Point[] | null {
  const canvas = canvasOf(scene);
  const everything = [from, to, ...scene.occluders.flatMap(({ a, b }) => [a, b])];
  // A token cannot leave the canvas, but a probe may begin or end off it.
  const bounds =
    boxContains(canvas, from) && boxContains(canvas, to) ? canvas : boxAround(everything, squares(scene, 2));
  return findPath(occluders, from, to, bounds, squares(scene, 0.25));
}

const describeLoss = (halvings: number): string =>
  halvings === TOTAL_ATTENUATION / ONE ? "nothing passes" : `halved ${Number(halvings.toFixed(2))} times`;

export function probe(scene: Scene, from: Point, to: Point, asJson: boolean): string {
  const occluders = OccluderSet.of(scene.occluders);
  const sight = occluders.isClear("sight", from, to) ? "clear" : "blocked";
  const crossed = occluders.crossedBy(from, to);
  const halvings = (sense: "sound" | "light"): number => totalAttenuation(sense, from, crossed) / ONE;
  const attenuation = { sound: halvings("sound"), light: halvings("light") };
  const waypoints = pathBetween(scene, occluders, from, to) ?? [];
  const length = toPixels(
    waypoints.slice(1).reduce((sum, point, index) => sum + distance(waypoints[index]!, point), 0),
  );
  const found = waypoints.length > 0;

  if (asJson) {
    const path = found ? { result: "found", length, waypoints: waypoints.map(inPixels) } : { result: "unreachable" };
    return JSON.stringify({ sight, path, attenuation });
  }
  return [
    `sight  ${sight}`,
    `path   ${found ? `${Math.round(length)} px: ${waypoints.map(inPixels).join(" -> ")}` : "unreachable"}`,
    `sound  ${describeLoss(attenuation.sound)}`,
    `light  ${describeLoss(attenuation.light)}`,
  ].join("\n");
}
