// Foundry leaves the darkness level out of any update while it is locked
// (https://github.com/foundryvtt/foundryvtt/issues/10194), perhaps even out of the one that locks or unlocks it.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import type { Database } from "./database.ts";

const environmentOf = (scene: Data | undefined): Data => (scene?.environment ?? {}) as Data;

export const isDarknessLocked = (scene: Data | undefined): boolean => environmentOf(scene).darknessLock === true;

/** As Foundry holds a locked scene between two of a transfer's writes. */
export const unlocked = (scene: Data): Data =>
  isDarknessLocked(scene) ? { ...scene, environment: { ...environmentOf(scene), darknessLock: false } } : scene;

/** Replaces whole fields, the darkness among them. `step` is called before each write, and throws to stop. */
export async function replaceFields(
  database: Database,
  sceneId: string,
  key: string,
  fields: Data,
  step: () => Promise<void>,
): Promise<void> {
  const writes = [() => database.replace(sceneId, key, unlocked(fields))];
  if ("environment" in fields && (await database.isDarknessLocked(sceneId)))
    writes.unshift(() => database.lockDarkness(sceneId, false));
  if (isDarknessLocked(fields)) writes.push(() => database.lockDarkness(sceneId, true));
  for (const write of writes) await step().then(write);
}

/** What Foundry's server would keep of an edit. One that names the lock may change the level too (its issue 14718). */
export function obeyingLock(scene: Data, changes: Data): Data {
  const environment = environmentOf(changes);
  if (!isDarknessLocked(scene) || !("darknessLevel" in environment) || "darknessLock" in environment) return changes;
  return { ...changes, environment: { ...environment, darknessLevel: environmentOf(scene).darknessLevel } };
}
