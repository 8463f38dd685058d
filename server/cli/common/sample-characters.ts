// Makes any scene playable: an investigator with a lantern, and made-up ratings for the tokens that it has.
import { randomInt } from "node:crypto";
import { floorDivide } from "../../../geometry/basics/fixed.ts";
import { canvasOf, distance, type Point } from "../../../geometry/basics/point.ts";
import { Lattice } from "../../../geometry/routes/lattice.ts";
import { OccluderSet } from "../../../geometry/walls/occluder-set.ts";
import type { Rating } from "../../../schemas/wire/messages.ts";
import { viewsOf } from "../../game/perception/sight.ts";
import { squares } from "../../game/scene/model.ts";
import {
  checkTokens,
  importTokens,
  newToken,
  withTraits,
  type StandaloneScene,
  type TokenDocument,
} from "../../standalone/scene.ts";
import { readSceneToPlay } from "./input-files.ts";

const SKILLS = ["Stealth", "Listen", "Spot Hidden", "Fighting (Brawl)", "Dodge"];
const ADAS_RATINGS = [50, 60, 55, 40, 35];
const NAME_SHOWN_TO_ALL = 50;
const PLACES_TRIED = 200;

function ada(base: StandaloneScene, at: Point): TokenDocument {
  const { scene } = base.imported;
  const lantern = { dim: squares(scene, 6), bright: squares(scene, 3) };
  const ratings = SKILLS.map((skill, index) => ({ skill, value: ADAS_RATINGS[index]! }));
  const token = newToken(base, { id: "ada", at, lantern, owners: ["p1"], ratings });
  return { ...token, name: "Ada", displayName: NAME_SHOWN_TO_ALL };
}

/** Drawn afresh at each start, so that whoever tries the demo really does not know them. */
function withSampleRatings(tokens: readonly TokenDocument[]): TokenDocument[] {
  const draw = (): Rating[] => SKILLS.map((skill) => ({ skill, value: randomInt(30, 80) }));
  const byActor = new Map(tokens.map(({ _id, actorId = _id }) => [actorId, draw()]));
  return tokens.map((token) => withTraits(token, { ratings: byActor.get(token.actorId ?? token._id) }));
}

/** The square nearest to the scene's opening view that has some room, and from which nobody is in sight. */
function startingPlace(base: StandaloneScene): Point {
  const { scene, tokens, focus } = base.imported;
  const occluders = OccluderSet.of(scene.occluders);
  const others = tokens.filter(({ level }) => level === scene.level);
  const side = squares(scene, 1);
  const centred = (value: number, limit: number): number =>
    Math.min(floorDivide(Math.min(Math.max(value, 0), limit - 1), side) * side + floorDivide(side, 2), limit);
  const first = { x: centred(focus.x, scene.width), y: centred(focus.y, scene.height) };
  const [investigator] = importTokens(base, [ada(base, first)]);

  const suits = (at: Point): boolean => {
    const neighbours = [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ].map(([dx, dy]) => ({ x: at.x + dx! * side, y: at.y + dy! * side }));
    if (neighbours.filter((next) => occluders.isClear("move", at, next)).length < 3) return false;
    const token = { ...investigator!, at };
    const [view] = viewsOf({ scene, occluders, tokens: [...others, token], files: new Map() }, [token]);
    return !others.some((other) => view!.sees(other));
  };
  let tried = 0;
  for (const { point } of new Lattice(canvasOf(scene), side, []).spread(first, distance)) {
    if (suits(point)) return point;
    if (++tried === PLACES_TRIED) break;
  }
  return first;
}

export const withSampleCharacters = (base: StandaloneScene): StandaloneScene => ({
  ...base,
  tokens: [ada(base, startingPlace(base)), ...withSampleRatings(base.tokens)],
  players: [{ id: "p1", name: "Ada's player" }],
});

/** Also prints the file's warnings. */
export function readSampleScene(path: string, level: string | undefined): StandaloneScene {
  const scene = withSampleCharacters(readSceneToPlay(path, level));
  for (const warning of scene.imported.warnings) console.error(`warning: ${warning}`);
  checkTokens(scene);
  return scene;
}
