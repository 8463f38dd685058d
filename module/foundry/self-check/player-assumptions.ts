// What the module assumes of a player's browser, each tried with the code that play uses, in the scene in view.
import type { Intent } from "../../../schemas/wire/messages.ts";
import type { Disclosed } from "../../client/view/disclosed.ts";
import { clickDoorControl, hasDoorControl } from "../platform/canvas/door-controls.ts";
import { protectionIdOn } from "../platform/documents.ts";
import { idFor } from "../platform/local-ids.ts";
import { LocalDocuments } from "../player/local-documents.ts";
import { waitUntil } from "./assertions.ts";
import { reachesScreen } from "./layer-pixels.ts";
import type { PlayerAssumption, Verdict } from "./player-verdicts.ts";
import { SAMPLE_ALIAS, sampleDoor, sampleMonster } from "./samples.ts";

const ID = idFor(SAMPLE_ALIAS);

/** `intents` gains each one that names a sample. A trial that throws has failed. */
type Trial = (scene: Scene, intents: readonly Intent[]) => Promise<Verdict>;

const verdictOf = (holds: unknown): Verdict => (holds ? "pass" : "fail");

/** Anywhere else Foundry's own vision hides doors and the map, and a click on a door would be a write. */
const isShell = (scene: Scene): boolean => protectionIdOn(scene.id) !== undefined && !scene.tokenVision;

/** Foundry may select a new token that it takes to be the player's, and pan to it. That is undone. */
async function showing(
  scene: Scene,
  work: (show: (sample: Disclosed | null) => Promise<void>) => Promise<Verdict>,
): Promise<Verdict> {
  const documents = new LocalDocuments(scene.id!);
  const { pivot, scale } = canvas.stage!;
  const [view, selected] = [{ x: pivot.x, y: pivot.y, scale: scale.x }, canvas.tokens!.controlled];
  try {
    return await work((sample) => documents.show(sample));
  } finally {
    if (canvas.tokens!.get(ID)?.controlled) {
      for (const token of selected) token.control({ releaseOthers: false });
      void canvas.animatePan({ ...view, duration: 0 });
    }
    await documents.show(null);
  }
}

export const TRIALS: Record<PlayerAssumption, Trial> = {
  documents: (scene) =>
    showing(scene, async (show) => {
      await show(sampleDoor("closed"));
      await show(sampleDoor("open"));
      const wall = scene.walls.get(ID);
      // Each of these is read by Foundry's canvas, and none is given by the module.
      const isDoorWhole = wall?.object && wall.ds === 1 && wall.dir === 0 && wall.threshold.attenuation === false;
      await show(sampleMonster());
      const before = scene.tokens.get(ID)?.toObject().x;
      await show(sampleMonster(1));
      const token = scene.tokens.get(ID);
      const isTokenWhole = token?.object && token.sight.enabled === false && token.texture.scaleX === 1;
      return verdictOf(isDoorWhole && isTokenWhole && token.toObject().x !== before && !scene.walls.has(ID));
    }),

  monsters: (scene) =>
    showing(scene, async (show) => {
      await show(sampleMonster()).catch(() => undefined);
      const token = scene.tokens.get(ID);
      if (!token?.object) return "fixture";
      return verdictOf(!token.isOwner && !token.actor?.isOwner && !token.object.control({ releaseOthers: false }));
    }),

  async doors(scene, intents) {
    // While the game is paused, Foundry answers a click with a warning.
    const canClick = (): boolean => isShell(scene) && !game.paused;
    if (!canClick()) return "waiting";
    return showing(scene, async (show) => {
      await show(sampleDoor("closed")).catch(() => undefined);
      if (!scene.walls.has(ID)) return "fixture";
      const isShown = await waitUntil(() => hasDoorControl(scene.walls.get(ID)));
      if (!canClick()) return "waiting";
      if (!isShown) return "fail";
      await clickDoorControl(scene.walls.get(ID));
      return verdictOf(await waitUntil(() => intents.some((intent) => intent.kind === "UseDoor" && intent.open)));
    });
  },

  async layer(scene) {
    if (!isShell(scene)) return "waiting";
    if (await reachesScreen("under").catch(() => false)) return "pass";
    // If it does not show above everything else either, the fault may be in the reading of the pixels.
    return (await reachesScreen("over").catch(() => false)) ? "fail" : "fixture";
  },
};
