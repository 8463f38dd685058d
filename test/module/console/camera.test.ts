import { expect, test } from "vitest";
import { Camera } from "../../../module/console/canvas/camera.ts";

const SCREEN = { width: 600, height: 300 };

/** With squares of 100. */
function openedOn(width, height, focus) {
  const camera = new Camera();
  camera.open({ minX: 0, minY: 0, maxX: width, maxY: height }, 100, focus, SCREEN);
  return camera;
}

test("a small scene opens whole, and keeps still wherever its investigator walks", () => {
  const camera = openedOn(1000, 600, { x: 50, y: 50 });
  camera.keepInView({ x: 990, y: 590 }, SCREEN);
  expect([camera.scale, camera.centre]).toEqual([0.5, { x: 500, y: 300 }]);
});

test("a large scene opens on its investigator, follows them, and can be zoomed out to the whole", () => {
  const camera = openedOn(30_000, 30_000, { x: 5000, y: 100 });
  expect([camera.scale, camera.centre]).toEqual([0.24, { x: 5000, y: 625 }]);
  camera.keepInView({ x: 5600, y: 100 }, SCREEN);
  expect(camera.centre.x).toBe(5000);
  camera.keepInView({ x: 7000, y: 100 }, SCREEN);
  expect(camera.centre.x).toBe(6375);
  camera.zoom(0.001, camera.centre);
  expect(30_000 * camera.scale).toBeLessThanOrEqual(SCREEN.height);
});
