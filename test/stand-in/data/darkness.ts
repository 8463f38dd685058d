// A locked darkness level cannot be changed by any update (https://github.com/foundryvtt/foundryvtt/issues/10194).
// [inferred] The level is left out in silence, whether the lock is the stored one or comes with the update. Nothing
// says which side does it, so here v13's page does and v14's server.

/** Alters `changes` in place. */
export function obeyDarknessLock(scene, { environment }) {
  if (scene.environment?.darknessLock || environment?.darknessLock) delete environment?.darknessLevel;
}
