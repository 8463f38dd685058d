// Makes docs/console.png from the built demo.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";
import sharp from "sharp";
import packageJson from "../package.json" with { type: "json" };
import { findBrowser } from "./find-browser.ts";

const server = spawn(process.execPath, [packageJson.bin.keyhole, "demo", "--port", "0"]);
const browser = await chromium.launch({ executablePath: findBrowser(), args: ["--no-proxy-server"] });
try {
  const [link] = /http:\S+/.exec(String(await once(server.stdout, "data")))!;
  const page = await browser.newPage({ viewport: { width: 1560, height: 922 } });
  page.setDefaultTimeout(120_000);
  await page.goto(link);
  const board = page.locator("#player-canvas");
  const press = (name: string): Promise<void> => page.getByRole("button", { name, exact: true }).click();
  const told = (text: string): Promise<void> => page.locator("#journal").getByText(text).first().waitFor();

  for (;;) {
    await told("Light from");
    await press("Roll");
    await told("were not sent");
    if (await page.locator("#journal .lost").isVisible()) break;
    await Promise.all([page.waitForEvent("load"), press("Start afresh")]);
  }
  for (const [x, y] of [
    [1050, 350],
    [950, 750],
  ] as const) {
    const [scale = 1, left = 0, top = 0] = (await board.getAttribute("data-transform"))!.split(" ").map(Number);
    await board.click({ position: { x: left + 16 * x * scale, y: top + 16 * y * scale } });
    await page.waitForTimeout(4000);
  }
  // The rings are held still, since drawing in software can take longer than they last.
  await page.evaluate("var held = performance.now(); performance.now = () => held; held");
  await press("Growls");
  await told("A growl");
  await page.evaluate("held += 800");
  await page.waitForTimeout(2000);
  await sharp(await page.screenshot())
    .png({ palette: true, dither: 0.5 })
    .toFile("docs/console.png");
} finally {
  await browser.close();
  server.kill();
}
