// The PIXI application. WebGL is in software here, so a frame is drawn only when the scene graph has changed, and then
// only a patch of it, off the screen. The screen is drawn for a photograph.

/** The least time between frames that nothing asked for. A test that looks or points has one drawn at once. */
const REST_MS = 500;

/** In pixels. A blur is cut off at a patch's edge, which must be too far from its middle to matter. */
const PATCH = 128;

const numbers = new WeakMap();
let lastNumber = 0;
const numberOf = (object) => numbers.get(object) ?? (numbers.set(object, ++lastNumber), lastNumber);

/** All that PIXI's own display objects can change from one frame to the next. */
function describe(node, parts) {
  const { transform, texture, geometry, mask } = node;
  parts.push(numberOf(node), node.visible, node.renderable, node.alpha, node.tint, node.blendMode, node.text);
  parts.push(
    transform._localID,
    node.zIndex,
    node.sortDirty,
    node.dirty,
    geometry?.dirty,
    node.anchor?.x,
    node.anchor?.y,
  );
  if (texture) parts.push(numberOf(texture), texture._updateID, texture.baseTexture?.dirtyId);
  for (const program of [...(node.filters ?? []), node.shader ?? []].flat()) {
    const uniforms = Object.values(program.uniforms).filter((value) => typeof value === "number");
    parts.push(numberOf(program), program.enabled, program.blur, ...uniforms);
  }
  if (mask) describe(mask.maskObject ?? mask, parts);
  if (node.visible) for (const child of node.children ?? []) describe(child, parts);
  return parts;
}

export function createApplication() {
  const app = new PIXI.Application({ width: innerWidth, height: innerHeight, autoStart: false, background: 0 });
  app.view.id = "board";
  document.body.prepend(app.view);

  // PIXI sends pointer events to what it last drew on the screen.
  app.render();

  const renderTexture = PIXI.RenderTexture.create({ width: PATCH, height: PATCH });
  renderTexture.baseTexture.clearColor = [0, 0, 0, 1];
  let drawn;
  let drawnAt = -Infinity;
  const fingerprint = () => describe(app.stage, []).join();
  const drawAround = (x, y) => {
    const transform = new PIXI.Matrix().translate(PATCH / 2 - x, PATCH / 2 - y);
    app.renderer.render(app.stage, { renderTexture, transform });
    drawn = fingerprint();
    drawnAt = performance.now();
  };
  const refresh = () => fingerprint() !== drawn && drawAround(innerWidth / 2, innerHeight / 2);
  const colourAt = (x, y) => {
    drawAround(x, y);
    const [{ gl }, pixel] = [app.renderer, new Uint8Array(4)];
    app.renderer.renderTexture.bind(renderTexture);
    gl.readPixels(PATCH / 2, PATCH / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel.subarray(0, 3)];
  };
  app.ticker.remove(app.render, app);
  app.ticker.add(() => performance.now() - drawnAt > REST_MS && refresh(), null, PIXI.UPDATE_PRIORITY.LOW);
  app.ticker.start();
  return { app, refresh, colourAt };
}

const ORDER = ["elevation", "sortLayer", "sort", "zIndex"];

/** The order and the layers: Sequencer docs/api/effect.md. */
export class PrimaryCanvasGroup extends PIXI.Container {
  static SORT_LAYERS = { SCENE: 0, TILES: 500, DRAWINGS: 600, TOKENS: 700, WEATHER: 1000 };
  sortableChildren = true;

  sortChildren() {
    this.children.sort((a, b) => ORDER.map((key) => (a[key] || 0) - (b[key] || 0)).find(Boolean) ?? 0);
    this.sortDirty = false;
  }
}
