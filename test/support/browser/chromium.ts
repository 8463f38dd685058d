// The browser, set up for a machine with no graphics card.
import { chromium } from "playwright-core";
import { findBrowser } from "../../../scripts/find-browser.ts";

export const launchBrowser = (...flags) =>
  chromium.launch({ executablePath: findBrowser(), args: ["--no-proxy-server", ...flags] });

/**
 * For `addInitScript`. PIXI's sprite shader has a branch for each texture unit, and WebGL in software compiles them all
 * and runs them all for every pixel. With fewer units it draws the same picture in more batches.
 */
export function reportFewTextureUnits() {
  const getParameter = Reflect.get(WebGL2RenderingContext.prototype, "getParameter");
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === this.MAX_TEXTURE_IMAGE_UNITS ? 2 : getParameter.call(this, name);
  };
}

/** For `addInitScript`. In software, each pixel of an antialiased canvas costs as much as several. */
export function refuseAntialiasing() {
  const getContext = Reflect.get(HTMLCanvasElement.prototype, "getContext");
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
}

/** For `addInitScript`. A real animation frame wakes three of the browser's processes, even if it draws nothing. */
export function animateByTimer() {
  window.requestAnimationFrame = (callback) => window.setTimeout(() => callback(performance.now()), 50);
  window.cancelAnimationFrame = (id) => clearTimeout(id);
}

/** For `addInitScript`. An animation in software takes every core, so frames are rare unless `drawNow()` asks for one. */
export function drawSeldom() {
  const due = new Map();
  let lastId = 0;
  window.requestAnimationFrame = (callback) => (due.set(++lastId, callback), lastId);
  window.cancelAnimationFrame = (id) => void due.delete(id);
  window.drawNow = () => {
    for (const id of Array.from(due.keys())) {
      const callback = due.get(id);
      due.delete(id);
      callback?.(performance.now());
    }
  };
  setInterval(() => window.drawNow(), 2000);
}
