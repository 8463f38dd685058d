import { expect, test } from "vitest";
import { delaySockets } from "../../../support/browser/delay.ts";
import { startTable } from "../../../support/browser/foundry.ts";
import { ALICE, house, token } from "../../../support/play/house.ts";

test("with 150 ms of delay, a token sets off before any answer, and ends where the authority says", async () => {
  const world = house(13);
  Object.assign(world.scenes[0], { tokens: [token("Ada", 100, 200)] });
  const { server, keeper, join } = await startTable({ world });
  await keeper.protect();
  const alice = await join(ALICE, { canvas: true });
  const line = await delaySockets(alice.page, server.origin, 150);
  await alice.reload();
  await expect.poll(alice.tokens).toEqual(["Ada 150,250"]);

  // Each frame, since a prediction that gets no answer is given up in the end.
  const idle = await alice.page.evaluate(() => {
    const [{ document }] = canvas.tokens.placeables;
    window.poses = [];
    canvas.app.ticker.add(() => window.poses.push({ drawn: document.x + 50, told: document._source.x + 50 }));
    return canvas.app.ticker.count;
  });
  line.isHeld = true;
  await alice.drag([150, 250], [850, 250]);
  await alice.page.waitForFunction(() => window.poses.some(({ drawn, told }) => drawn > 150 && told === 150));
  line.release();

  const lastPose = () => alice.page.evaluate(() => window.poses.at(-1));
  async function endsAt(x, y) {
    await expect.poll(keeper.tokens).toEqual([`Ada ${x},${y}`]);
    await expect.poll(lastPose).toEqual({ drawn: x, told: x });
    await expect.poll(alice.tokens).toEqual([`Ada ${x},${y}`]);
  }
  // The door is closed.
  await endsAt(575, 250);

  // In one task, so that none of them can wait for an answer.
  await alice.page.evaluate(() => {
    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowDown"])
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  });
  await endsAt(350, 350);
  await expect.poll(() => alice.page.evaluate(() => canvas.app.ticker.count)).toBe(idle);
  await alice.photograph("motion");
});
