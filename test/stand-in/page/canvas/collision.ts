// `testCollision`, by Foundry's rules for walls.
import { reactions, state } from "../state.ts";
import { strict } from "../strict.ts";

const [NONE, LIMITED, PROXIMITY, DISTANCE] = [0, 10, 30, 40];
const OPEN = 1;

const side = (a, b, p) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
const between = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

function distanceTo(a, b, p) {
  const t = ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / ((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
  const nearest = between(a, b, Math.min(1, Math.max(0, t)));
  return Math.hypot(nearest.x - p.x, nearest.y - p.y);
}

/** An empty list of levels means every level. */
export function onViewedLevel({ _source: { level, levels } }) {
  if (state.generation < 14) return true;
  return level ? level === canvas.level.id : !levels?.length || levels.includes(canvas.level.id);
}

const edgesByScene = new WeakMap();
const edgeOf = (wall) => wall.clone({}, { keepId: true });

/**
 * v14 builds a scene's edges once, and drawing it again keeps them (Foundry issue 14680). They belong to the walls'
 * documents (issue 14588). [inferred] Only a write to a wall changes one, and `updateSource` does not.
 */
export function initializeEdges(scene) {
  if (!edgesByScene.has(scene)) edgesByScene.set(scene, new Map(scene.walls.map((wall) => [wall.id, edgeOf(wall)])));
  return edgesByScene.get(scene);
}

reactions.push((action, document) => {
  const edges = document.documentName === "Wall" && edgesByScene.get(document.parent);
  if (edges && action === "delete") edges.delete(document.id);
  else if (edges) edges.set(document.id, edgeOf(document));
});

/** v13 knows the walls that the canvas has drawn, which `updateSource` alone does not change [inferred]. */
const edgesInView = () =>
  state.generation < 14
    ? canvas.walls.placeables.map(({ document }) => document)
    : [...initializeEdges(canvas.scene).values()].filter(onViewedLevel);

/** How far along the ray the wall stops `type`, from 0 to 1. [inferred] One in line with the origin stops nothing. */
function crossing(wall, origin, end, type, useThreshold) {
  const [a, b] = [0, 2].map((index) => ({ x: wall.c[index], y: wall.c[index + 1] }));
  const [from, to] = [side(a, b, origin), side(a, b, end)];
  if (wall[type] === NONE || (wall.door && wall.ds === OPEN)) return undefined;
  if (from === 0 || from * to > 0 || side(origin, end, a) * side(origin, end, b) > 0) return undefined;
  if ((wall.dir === 1 && from > 0) || (wall.dir === 2 && from < 0)) return undefined;
  const threshold = useThreshold && wall.threshold[type] * canvas.dimensions.distancePixels;
  if (threshold) {
    const near = distanceTo(a, b, origin) < threshold;
    if (wall[type] === (near ? PROXIMITY : DISTANCE)) return undefined;
  }
  return from / (from - to);
}

/** Thresholds count only with `useThreshold` (vision-5e scripts/detection-modes/detect.mjs passes it). */
function testCollision(origin, end, { type, mode = "all", useThreshold = false }: any = {}) {
  if (!canvas.ready) throw new Error("testCollision needs a drawn canvas");
  if (!["sight", "light", "sound", "move"].includes(type)) throw new Error("testCollision needs a type");
  const hits = edgesInView()
    .map((edge) => ({ t: crossing(edge, origin, end, type, useThreshold), sense: edge[type] }))
    .filter(({ t }) => t !== undefined)
    .sort((one, other) => one.t - other.t);
  // A ray passes its first limited wall. Those that meet at that point count as one.
  const passed = hits.find(({ sense }) => sense === LIMITED);
  const stops = hits.filter(({ t, sense }) => sense !== LIMITED || t - passed.t > 1e-9);
  const points = stops.map(({ t }) => between(origin, end, t));
  return { any: points.length > 0, closest: points[0] ?? null, all: points }[mode];
}

const backend = (type) => [type, strict(`CONFIG.Canvas.polygonBackends.${type}`, { testCollision })];
export const polygonBackends = strict(
  "CONFIG.Canvas.polygonBackends",
  Object.fromEntries(["sight", "light", "sound", "move"].map(backend)),
);
