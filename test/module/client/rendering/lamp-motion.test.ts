import { expect, test } from "vitest";
import { poseAt } from "../../../../module/client/rendering/lamp-motion.ts";

const poseOf = (animation) => poseAt({ animation, speed: 5, intensity: 5 }, 1);

test.each([
  ["flame", "torch"],
  ["pulse", "wave", "sunburst"],
  ["chroma", "rainbowswirl", "radialrainbow", "fairy"],
  ["revolving", "siren"],
])("Foundry's animation %s and those like it share a motion of their own", (first, ...others) => {
  for (const other of others) expect(poseOf(other)).toEqual(poseOf(first));
  for (const other of ["", "unknown"]) expect(poseOf(other)).not.toEqual(poseOf(first));
});
