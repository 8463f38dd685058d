// https://foundryvtt.com/api/v14/classes/foundry.documents.Scene.html
import { applyChanges, plain, withDefaults } from "../../data/changes.ts";
import { fieldsOf } from "../../data/fields.ts";
import { FIRST_LEVEL, PLACEABLES } from "../../data/schema.ts";
import { initializeEdges } from "../canvas/collision.ts";
import { reactions, state } from "../state.ts";
import { Document, FILL } from "./document.ts";
import { PREPARE } from "./model.ts";
import { PRE_UPDATE } from "./requests.ts";

const filled = (type, source) => withDefaults(fieldsOf(type, state.generation), source);

/** Before v10 `grid` was its size, and the rest lay beside it. Foundry would have migrated that. */
function gridOf({ grid, gridType: type, gridDistance: distance, gridUnits: units }) {
  const stored = typeof grid === "number" ? { size: grid, type, distance, units } : grid;
  return withDefaults(fieldsOf("Scene", state.generation).grid, stored);
}

/** Padding is rounded up to whole squares. Foundry pads hex grids differently, and this does not. */
function dimensionsOf(source) {
  const { width = 4000, height = 3000, padding = 0.25 } = source;
  const { size, distance, units } = gridOf(source);
  const [padX, padY] = [width, height].map((length) => Math.ceil((length * padding) / size) * size);
  const sceneX = padX - (source.shiftX ?? source.background?.offsetX ?? 0);
  const sceneY = padY - (source.shiftY ?? source.background?.offsetY ?? 0);
  const whole = { width: width + 2 * padX, height: height + 2 * padY };
  return {
    ...whole,
    sceneX,
    sceneY,
    sceneWidth: width,
    sceneHeight: height,
    size,
    distance,
    units,
    distancePixels: size / distance,
    rect: new PIXI.Rectangle(0, 0, whole.width, whole.height),
    sceneRect: new PIXI.Rectangle(sceneX, sceneY, width, height),
  };
}

export class Level extends Document {
  static documentName = "Level";
  [FILL](source) {
    return filled("Level", source);
  }
  /** crucible module/canvas/token.mjs reads `base`. [inferred] It is the floor's height. */
  [PREPARE](field, value) {
    return field === "elevation" ? { ...value, base: value.bottom ?? 0 } : value;
  }
}

export class Scene extends Document {
  static documentName = "Scene";

  /** A v14 scene starts with one Level. [inferred] It has it before it is saved. */
  [FILL](source) {
    const scene = filled("Scene", source);
    if (state.generation >= 14 && !scene.levels.length) scene.levels.push(filled("Level", { _id: FIRST_LEVEL }));
    return scene;
  }
  [PREPARE](field, value) {
    // The Level, where the source has its id (ironmonk108/monks-active-tiles).
    if (field === "initialLevel") return this.levels.get(value) ?? this.levels.contents[0] ?? null;
    return field === "grid" ? gridOf(this._source) : value;
  }

  /** A new size or grid moves every placeable, in the same update. */
  [PRE_UPDATE](changes, { recursive }) {
    const from = this.dimensions;
    const to = dimensionsOf(applyChanges("Scene", this.toObject(), changes, recursive));
    if (["width", "height", "sceneWidth", "sceneHeight", "size"].every((key) => from[key] === to[key])) return;
    const moveX = (x) => Math.round(to.sceneX + ((x - from.sceneX) * to.sceneWidth) / from.sceneWidth);
    const moveY = (y) => Math.round(to.sceneY + ((y - from.sceneY) * to.sceneHeight) / from.sceneHeight);
    const moved = (source) => {
      if (source.c) return { ...source, c: source.c.map((value, index) => (index % 2 ? moveY : moveX)(value)) };
      return "x" in source ? { ...source, x: moveX(source.x), y: moveY(source.y) } : source;
    };
    for (const field of Object.values(PLACEABLES)) {
      if (this._source[field]?.length) changes[field] ??= plain(this._source[field]).map(moved);
    }
  }

  get dimensions() {
    return dimensionsOf(this._source);
  }
  get isView() {
    return state.viewedScenes.get(game.userId) === this.id;
  }

  async view({ level }: any = {}) {
    state.viewedScenes.set(game.userId, this.id);
    if (canvas.scene !== this || (level && level !== state.levelId)) {
      state.levelId = level;
      if (state.generation >= 14 && canvas.initialized) initializeEdges(this);
      await canvas.draw(this);
    }
    const levelId = state.generation >= 14 ? { levelId: canvas.level?.id ?? null } : {};
    game.user.broadcastActivity({ sceneId: this.id, ...levelId });
    return this;
  }
  async activate() {
    await this.update({ active: true });
    return this;
  }
}

// [inferred] Everyone follows the active scene.
reactions.push((action, document, changes) => {
  if (document.documentName !== "Scene") return;
  if (action === "create" ? document.active : changes.active) void document.view();
  if (action === "delete" && document.isView) {
    state.viewedScenes.delete(game.userId);
    void canvas.draw(null);
  }
});
