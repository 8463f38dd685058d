// Scenes with one closed room among clutter, and the walks of a player who wants out of it.
import { sceneOf, wall } from "../support/play/scenes.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const window = (code) => ({ sight: code, light: code, threshold: { sight: 10, light: 10, attenuation: true } });
/** Each stops a body. */
const SHUT = [{}, {}, {}, { door: 1 }, { door: 1, ds: 2 }, { door: 2 }, { sight: 0, light: 0 }, window(30), window(30)];
const ANY = [...SHUT, { door: 1, ds: 1 }, { move: 0 }, { sight: 10, light: 10 }, { dir: 1 }, { dir: 2 }, window(40)];

/** Half the time on the half-square grid, where ties are common. */
function between(random, least, most) {
  const value = least + random.below(most - least);
  return random.chance(0.5) ? value : Math.round(value / 50) * 50;
}

/** Its corners, the line of its walls, and a place inside. Two in three have the canvas's edge for some sides. */
function roomOn(random, [width, height]) {
  const kind = random.below(3);
  if (kind === 0) {
    const inside = [width / 2, height / 2];
    const count = 4 + random.below(4);
    const corners = times(count, (index) => {
      const [turn, radius] = [(2 * Math.PI * index) / count, between(random, 150, 300)];
      return [Math.cos(turn), Math.sin(turn)].map((share, axis) => inside[axis] + Math.round(share * radius));
    });
    return { corners, line: [...corners, corners[0]], inside };
  }
  const [along, across] = kind === 1 ? [width, height] : [height, width];
  const turned = (point) => (kind === 1 ? point : point.toReversed());
  const line = times(4, (index) => [
    between(random, along / 2 - 100, along / 2 + 100),
    Math.round((across * index) / 3),
  ]);
  const end = random.pick([0, along]);
  return {
    corners: [...line, [end, across], [end, 0]].map(turned),
    line: line.map(turned),
    inside: turned([along / 2 + (end === 0 ? -150 : 150), between(random, 50, across - 50)]),
  };
}

export function generatedScene(random) {
  const padding = random.pick([0, 0.1]);
  const canvas = padding === 0 ? [1000, 800] : [1200, 1000];
  const anywhere = () => canvas.map((length) => between(random, 0, length));
  const { corners, line, inside } = roomOn(random, canvas);
  const untidy = (point) => (random.chance(0.15) ? point.map((value) => value + random.pick([-1, 0, 1])) : point);
  const sides = line.slice(1).map((end, index) => {
    const ends = [line[index], untidy(end)];
    return wall((random.chance(0.5) ? ends : ends.toReversed()).flat(), random.pick(SHUT));
  });
  const placed = () => {
    const [x, y] = anywhere();
    return { x, y };
  };
  const scene = sceneOf(
    [...sides, ...times(random.below(4), () => wall([...anywhere(), ...anywhere()], random.pick(ANY)))],
    {
      width: 1000,
      height: 800,
      padding,
      background: { src: "map" },
      environment: { globalLight: { enabled: random.chance(0.7) } },
      lights: times(3, () => ({
        ...placed(),
        hidden: random.chance(0.2),
        config: { dim: 5 + random.below(30), color: "#ff8800" },
      })),
      tiles: times(2, () => ({
        ...placed(),
        width: between(random, 150, 400),
        height: between(random, 150, 400),
        rotation: random.pick([0, 0, 30]),
        elevation: random.pick([0, 20, 20]),
        occlusion: { mode: random.pick([0, 1, 1, 4]) },
        texture: { src: "roof" },
      })),
      tokens: times(10, () => {
        const { x, y } = placed();
        return { x: x - 50, y: y - 50, elevation: random.pick([0, 0, 0, -10, 25]), hidden: random.chance(0.1) };
      }),
    },
  );
  return { scene, corners, inside, sides };
}

/** Waypoints at, beside and along some walls' ends, and through each end from just before it. */
export function hostileWalk(random, walls, [width, height]) {
  const [ax, ay, bx, by] = random.pick(walls).c;
  const length = Math.hypot(bx - ax, by - ay) || 1;
  const [end, other] = random.pick([
    [
      [ax, ay],
      [bx, by],
    ],
    [
      [bx, by],
      [ax, ay],
    ],
  ]);
  const off = (point, aside) => [point[0] + (aside * (ay - by)) / length, point[1] + (aside * (bx - ax)) / length];
  const hair = () => random.pick([0, 0, 0, 1 / 16, -1 / 16, 1, -1]);
  const aside = random.pick([40, -40]);
  const points = random.pick([
    [off(end, aside), off(end, -aside)],
    [off(end, aside), end, off(end, -aside)],
    [off(end, aside), off(end, hair()), off(other, hair()), off(other, -aside)],
    [
      [end[0] + 40, end[1]],
      [end[0] - 40, end[1]],
    ],
    [
      [end[0], end[1] + aside],
      [end[0], end[1] - aside],
    ],
    [
      [end[0] - aside, end[1] + 40],
      [end[0] + aside, end[1] - 40],
    ],
  ]);
  const [dx, dy] = [hair(), hair()];
  return points.map(([x, y]) => [Math.max(0, Math.min(x + dx, width)), Math.max(0, Math.min(y + dy, height))]);
}

/** Along the canvas's edge and past each wall that ends there, in both directions. */
export const edgeWalks = (walls, canvas) =>
  walls
    .flatMap(({ c }) => [c.slice(0, 2), c.slice(2)])
    .flatMap((end) =>
      [0, 1].flatMap((axis) => {
        const edge = [0, canvas[axis]].find((each) => Math.abs(end[axis] - each) <= 1);
        if (edge === undefined) return [];
        const beside = (step) => end.map((value, each) => (each === axis ? edge : value + step));
        return [40, -40].map((step) => [beside(step), beside(-step)]);
      }),
    );
