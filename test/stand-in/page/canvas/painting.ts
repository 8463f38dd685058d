// What the canvas shows. It is a diagram: no art, no lighting and no fog.
import { grabToken, useDoor } from "../gestures.ts";
import { state } from "../state.ts";
import { isBlind } from "./placeables.ts";
import { PrimaryCanvasGroup } from "./renderer.ts";

const { SCENE, TOKENS } = PrimaryCanvasGroup.SORT_LAYERS;
const MAP_COLOUR = 0x8a7a5c;
const TOKEN_COLOURS = { "-2": 0xa612d4, "-1": 0xe72124, 0: 0xf1d836, 1: 0x43dfdf };
const WALL_COLOURS = [0xffffbb, 0x6666ee, 0xa612d4];
const DOOR_COLOURS = [0xeeeeee, 0x66cc66, 0xee4444];

let painted = [];
let requested = new Set();

function paint(group, node, properties = {}) {
  painted.push(group.addChild(Object.assign(node, { eventMode: "none" }, properties)));
  return node;
}

/** A page asks for all the art of its scene, seen or not [inferred]. Other hosts are out of a test's reach. */
function request(src) {
  if (!src || requested.has(src)) return;
  requested.add(src);
  const url = new URL(src, location.href);
  if (url.hostname.endsWith(".test")) new Image().src = url.href;
}

function paintGround(scene) {
  const { width, height, sceneRect } = scene.dimensions;
  const art = state.generation >= 14 ? canvas.level.background : { ...scene.background, color: scene.backgroundColor };
  const ground = new PIXI.Graphics().beginFill(art.color ?? "#999999").drawRect(0, 0, width, height);
  // Art that an older version stored elsewhere counts too, since Foundry would have migrated it.
  const src = art.src ?? scene._source.background?.src ?? scene._source.img;
  if (src) ground.beginFill(MAP_COLOUR).drawShape(sceneRect);
  const elevation = state.generation >= 14 ? canvas.level.elevation.base : 0;
  paint(canvas.primary, ground, { elevation, sortLayer: SCENE, sort: -Infinity });
  request(src);
}

function paintToken(token) {
  const { center, document, w, h } = token;
  const radius = Math.min(w, h) * 0.45;
  const disc = new PIXI.Graphics()
    .beginFill(TOKEN_COLOURS[document.disposition])
    .drawCircle(center.x, center.y, radius);
  const { elevation, sort } = document;
  paint(canvas.primary, disc, {
    elevation,
    sort,
    sortLayer: TOKENS,
    alpha: document.alpha * (document.hidden ? 0.5 : 1),
  });

  const frame = new PIXI.Graphics();
  const hitArea = new PIXI.Rectangle(token.x, token.y, w, h);
  if (token.controlled) frame.lineStyle(w / 25, 0xff9829).drawShape(hitArea);
  if (token.isTargeted) frame.lineStyle(w / 25, 0xffffff).drawCircle(center.x, center.y, radius);
  paint(state.controls, frame, { eventMode: "static", hitArea }).on("pointerdown", (event) => grabToken(token, event));
  const label = new PIXI.Text(token.name, { fill: 0xffffff, fontSize: canvas.dimensions.size / 4, strokeThickness: 3 });
  label.anchor.set(0.5, 0);
  paint(state.controls, label, { x: center.x, y: token.y + h });
}

/** Players get no control for a secret door, and [inferred] see a locked one as closed. */
function paintWalls(blind) {
  const { size } = canvas.dimensions;
  const { isGM } = game.user;
  const lines = paint(state.controls, new PIXI.Graphics());
  for (const { document: wall } of canvas.walls.placeables) {
    const [x0, y0, x1, y1] = wall.c;
    if (isGM)
      lines
        .lineStyle(size / 16, WALL_COLOURS[wall.door])
        .moveTo(x0, y0)
        .lineTo(x1, y1);
    if (blind || !(wall.door === 1 || (wall.door === 2 && isGM))) continue;
    const hitArea = new PIXI.Rectangle((x0 + x1) / 2 - size / 5, (y0 + y1) / 2 - size / 5, size / 2.5, size / 2.5);
    const control = new PIXI.Graphics().beginFill(DOOR_COLOURS[isGM ? wall.ds : wall.ds % 2]).drawShape(hitArea);
    paint(state.controls, control, { eventMode: "static", hitArea }).on("pointerdown", (event) => {
      event.stopPropagation();
      void useDoor(wall, event.button === 2);
    });
  }
}

export function repaint() {
  for (const node of painted.splice(0)) node.destroy();
  state.stale = false;
  const blind = isBlind();
  paintGround(canvas.scene);
  if (blind) paint(state.darkness, new PIXI.Graphics().beginFill(0).drawShape(canvas.dimensions.rect));
  for (const { document } of [...canvas.tiles.placeables, ...canvas.tokens.placeables])
    request(document._source.img ?? document.texture.src);
  for (const token of canvas.tokens.placeables) if (token.isVisible) paintToken(token);
  paintWalls(blind);
}

export function forgetPainting() {
  painted = [];
  requested = new Set();
}
