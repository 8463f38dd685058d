// Takes the pictures of docs/keeper.md.
import { mkdirSync, readdirSync, statSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { tour } from "./tour.ts";

const FOLDER = "docs/keeper";
const PICTURES = ["pairing", "protect", "tab", "contest", "closed-card"];
const BYTES_MAX = 500_000;

test.runIf(process.env.KEYHOLE_WRITE_PICTURES)("the guide's pictures are taken again", async () => {
  mkdirSync(FOLDER, { recursive: true });
  await tour(async (name, { page }, screen) => {
    if (!PICTURES.includes(name)) return;
    const size = page.viewportSize();
    await page.setViewportSize({ ...size, height: 1200 });
    const style = "#notifications { display: none } #keyhole { height: auto } * { outline: none !important }";
    await sharp(await screen.screenshot({ style }))
      .extend({ left: 6, right: 6, top: 6, bottom: 6, background: "#16141c" })
      .png({ palette: true })
      .toFile(`${FOLDER}/${name}.png`);
    await page.setViewportSize(size);
  });
});

test("the guide has its pictures, and they are small", () => {
  expect(readdirSync(FOLDER).sort()).toEqual(PICTURES.map((name) => `${name}.png`).sort());
  const bytes = PICTURES.reduce((sum, name) => sum + statSync(`${FOLDER}/${name}.png`).size, 0);
  expect(bytes).toBeLessThan(BYTES_MAX);
});
