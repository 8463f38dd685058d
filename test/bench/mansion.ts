// A generated house in Foundry's format. Every wall of every room has a gap with something in it.
import { DARK, sceneOf, wall } from "../support/play/scenes.ts";

export const ROOM = 600;
const OPEN_DOOR = { door: 1, ds: 1 };
const GAPS = [
  { door: 1 },
  OPEN_DOOR,
  OPEN_DOOR,
  { door: 2 },
  { sight: 0, light: 0 },
  { move: 0, flags: { keyhole: { material: "curtain" } } },
  { sight: 10, light: 10, sound: 10 },
  { sight: 30, light: 30, threshold: { sight: 10, light: 10 } },
  OPEN_DOOR,
  { door: 1 },
  OPEN_DOOR,
];

const gapOf = (room, down) => GAPS[(3 * room + 5 * down) % GAPS.length];

/** Where the gap begins, which is a square wide. */
const offsetOf = (room, down) => 100 * (1 + ((7 * room + Math.floor(room / 3) + down) % 4));

/** So many rooms to a side, dark but for its lamps. */
export function mansion(rooms, { lamps, sounds = 0, tokens = [] }) {
  const corner = (room) => [(room % rooms) * ROOM, Math.floor(room / rooms) * ROOM];
  const walls = Array.from({ length: rooms ** 2 }, (_, room) => {
    const [x, y] = corner(room);
    return [0, 1].flatMap((down) =>
      [0, 1, 2].map((part) => {
        const [from, to] = [0, offsetOf(room, down), offsetOf(room, down) + 100, ROOM].slice(part);
        const ends = down ? [x, y + from, x, y + to] : [x + from, y, x + to, y];
        return wall(ends, { _id: `wall${room}${down ? "left" : "top"}${part}`, ...(part === 1 && gapOf(room, down)) });
      }),
    );
  }).flat();
  const spread = (count, make) =>
    Array.from({ length: count }, (_, index) => make(...corner(Math.floor(((index + 0.3) * rooms ** 2) / count))));
  return sceneOf(walls, {
    ...DARK,
    width: rooms * ROOM,
    height: rooms * ROOM,
    background: { src: "map.webp" },
    lights: spread(lamps, (x, y) => ({ x: x + 220, y: y + 330, config: { dim: 30, bright: 15, color: "#ffaa55" } })),
    sounds: spread(sounds, (x, y) => ({ x: x + 400, y: y + 150, radius: 60, path: "drip.ogg" })),
    tokens,
  });
}

/** Waypoints from room to room through gaps that are open, by way of some place in each room. */
export function wander(rooms, { x, y }, legs, random) {
  let room = Math.floor(y / ROOM) * rooms + Math.floor(x / ROOM);
  const isOpen = (each, down) => gapOf(each, down) === OPEN_DOOR || gapOf(each, down).move === 0;
  return Array.from({ length: legs }).flatMap(() => {
    const [column, row] = [room % rooms, Math.floor(room / rooms)];
    const [left, top] = [column * ROOM, row * ROOM];
    const ways = [
      column > 0 && isOpen(room, 1) && [-1, 0],
      row > 0 && isOpen(room, 0) && [0, -1],
      column < rooms - 1 && isOpen(room + 1, 1) && [1, 0],
      row < rooms - 1 && isOpen(room + rooms, 0) && [0, 1],
    ].filter(Boolean);
    const inside = [left + 60 + random(480), top + 60 + random(480)];
    if (ways.length === 0) return [inside];
    const [across, down] = ways[Math.floor(random(ways.length))];
    const next = room + across + down * rooms;
    const middle = offsetOf(Math.max(room, next), Math.abs(across)) + 50;
    room = next;
    return [
      inside,
      ...[240, 360].map((away) => [
        left + (across ? 300 + across * away : middle),
        top + (down ? 300 + down * away : middle),
      ]),
    ];
  });
}
