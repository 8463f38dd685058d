import { mkdirSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, onTestFinished } from "vitest";
import { unbundle } from "../../../schemas/wire/bundles.ts";
import { decode } from "../../../schemas/wire/codec.ts";
import { CHANNELS } from "../../../schemas/wire/messages.ts";
import { drawSeldom, launchBrowser, refuseAntialiasing, reportFewTextureUnits } from "./chromium.ts";

const framesIn = (payload) => unbundle(payload).map((frame) => Buffer.from(frame));

/** A page that fails its test if it logs an error. `sockets` has the binary frames of each socket that it opened. */
export async function openPage(url, viewport = { width: 1600, height: 900 }) {
  const browser = await launchBrowser();
  const context = await browser.newContext({ viewport });
  const page = await context.newPage();
  const [errors, sockets] = [[], []];
  onTestFinished(async () => {
    await browser.close();
    expect(errors).toEqual([]);
  });
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    // A socket that cannot connect is part of the tests that stop a server.
    if (message.type() === "error" && !message.text().startsWith("WebSocket")) errors.push(message.text());
  });
  page.on("websocket", (socket) => {
    const frames = [];
    sockets.push(frames);
    const parts = [];
    let isLast;
    socket.on("framereceived", ({ payload }) => {
      if (typeof payload === "string") isLast = payload.includes('["frame"');
      else if (parts.push(payload) && isLast) frames.push(...framesIn(Buffer.concat(parts.splice(0))));
    });
  });
  for (const script of [reportFewTextureUnits, refuseAntialiasing, drawSeldom]) await context.addInitScript(script);
  await page.goto(url);
  return { page, sockets };
}

/** What a pixel of the console shows, told by its colour alone. */
function classify([red, green, blue]) {
  if (Math.max(red, green, blue) < 16) return "unexplored";
  if (red > 150 && green < 70 && blue < 80) return "stranger";
  if (red < 60 && green > 110 && blue < 160) return "friend";
  if (blue > 220 && red < 170) return "sound";
  if (red < 40 && blue > red) return "dark floor";
  return red > green && green > blue && red > 45 ? "lit floor" : `rgb(${red}, ${green}, ${blue})`;
}

/** One half of the console, addressed in the scene's pixels. */
function halfOf(page, name) {
  const canvas = page.locator(`#${name}-canvas`);
  const locate = async (x, y) => {
    const transform = await canvas.evaluate(({ dataset }) => (drawNow(), dataset.transform));
    const [scale, left, top] = transform.split(" ").map(Number);
    const box = await canvas.boundingBox();
    return [Math.round(box.x + left + x * 16 * scale), Math.round(box.y + top + y * 16 * scale)];
  };
  const colourAt = async (x, y) => {
    const [left, top] = await locate(x, y);
    return PNG.sync.read(await page.screenshot({ clip: { x: left, y: top, width: 1, height: 1 } })).data;
  };
  return {
    locate,
    click: async (x, y) => page.mouse.click(...(await locate(x, y))),
    async drag(from, to) {
      await page.mouse.move(...(await locate(...from)));
      await page.mouse.down();
      await page.mouse.move(...(await locate(...to)), { steps: 3 });
      await page.mouse.up();
    },
    colourAt,
    /** Waits until the screen shows it. */
    async shows(x, y, expected) {
      const look = async () => classify(await colourAt(x, y));
      await expect.poll(look, { message: `${name} at (${x}, ${y})` }).toBe(expected);
    },
  };
}

export async function openConsole(url, viewport) {
  const { page, sockets } = await openPage(url, viewport);
  const messagesOn = (frames, root) =>
    frames
      .filter((frame) => frame.toString("latin1", 4, 8) === root.mark)
      .map((frame) => decode(root.name, frame).message);
  const playerSocket = () => sockets.findLast((frames) => frames[0]?.toString("latin1", 4, 8) === "KHPF") ?? [];
  return {
    page,
    truth: halfOf(page, "truth"),
    player: halfOf(page, "player"),
    playerBytes: () => Buffer.concat(playerSocket()),
    /** What came over the newest player's socket. Decoding it all also shows that it holds no keeper's frame. */
    sent: (channel) =>
      playerSocket()
        .map((frame) => decode("PlayerFrame", frame).message)
        .filter(({ kind }) => CHANNELS[kind] === channel),
    keeperSaw: (kind) =>
      messagesOn(sockets.flat(), { mark: "KHKF", name: "KeeperFrame" }).findLast((message) => message.kind === kind),
    /** For a person to look at. */
    photograph: async (name) => {
      if (process.env.KEYHOLE_NO_SCREENSHOTS) return;
      mkdirSync("test-results", { recursive: true });
      await page.evaluate(() => drawNow());
      await page.screenshot({ path: `test-results/${name}.png` });
    },
  };
}

/** In pixels, in alias order. */
export const positionsIn = (screen) =>
  screen
    .sent("snapshot")
    .at(-1)
    ?.entities.map(({ x, y }) => [x / 16, y / 16]);

/** A click lands within a pixel of the screen, which is several of the scene. */
export const near = (...coordinates) => coordinates.map((value) => expect.closeTo(value, -1.5));
