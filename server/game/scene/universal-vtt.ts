import { z } from "zod";
import type { Door, Occluder } from "../../../geometry/walls/occluder.ts";
import { canvasOf, middleOf, type Point } from "../../../geometry/basics/point.ts";
import { canvasLength, canvasPoint, counted, flag, gridSizeOf, listOf, maybe, number, parseAs } from "./fields.ts";
import { checkCount, checkCrowding } from "./limits.ts";
import { withMaterial } from "./materials.ts";
import { ONLY_LEVEL, plainLight, type Brightness, type ImportedScene } from "./model.ts";

const position = z.object({ x: number, y: number });
const positive = number.pipe(z.number().positive());

/** Positions and ranges are in grid squares. */
const universalVtt = z.object({
  resolution: z.object({
    map_origin: maybe(z.object({ x: maybe(number), y: maybe(number) })),
    map_size: z.object({ x: positive, y: positive }),
    pixels_per_grid: number,
  }),
  line_of_sight: listOf(listOf(position)),
  objects_line_of_sight: listOf(listOf(position)),
  portals: listOf(z.object({ bounds: z.tuple([position, position], "expected two ends"), closed: maybe(flag) })),
  lights: listOf(z.object({ position, range: number, shadows: maybe(flag) })),
  environment: maybe(
    z.object({ ambient_light: maybe(z.string().regex(/^#?([0-9a-f]{2}){3,4}$/i, "expected a colour as AARRGGBB")) }),
  ),
});

function ambientLightOf(colour = "ffffff"): Brightness {
  const channels = colour.slice(-6).match(/../g)!;
  const brightness = Math.max(...channels.map((channel) => Number.parseInt(channel, 16))) / 255;
  if (brightness < 0.5) return "dark";
  return brightness < 0.9 ? "dim" : "bright";
}

function solid(id: string, a: Point, b: Point, door: Door | null): Occluder {
  const stops = { kind: "solid" } as const;
  return withMaterial({ id, a, b, move: stops, sight: stops, light: stops, sound: stops, stops: "both", door });
}

export function importUniversalVtt(json: unknown): ImportedScene {
  const data = parseAs(universalVtt, json);
  const { map_origin: origin, map_size: size, pixels_per_grid: scale } = data.resolution;
  const lines = [...data.line_of_sight, ...data.objects_line_of_sight];
  checkCount(
    lines.reduce((sum, { length }) => sum + Math.max(length - 1, 0), data.portals.length),
    "walls",
  );
  checkCount(data.lights.length, "lights");
  const gridSize = gridSizeOf(scale);
  const pointAt = ({ x, y }: z.output<typeof position>, path: string): Point =>
    canvasPoint((x - (origin?.x ?? 0)) * scale, (y - (origin?.y ?? 0)) * scale, path);

  const walls = (["line_of_sight", "objects_line_of_sight"] as const).flatMap((list) =>
    data[list].flatMap((line, lineIndex) => {
      const path = (index: number): string => `${list}[${lineIndex}][${index}]`;
      const points = line.map((point, index) => pointAt(point, path(index)));
      return points.slice(1).map((end, index) => solid(path(index), points[index]!, end, null));
    }),
  );
  const doors = data.portals.map(({ bounds: [a, b], closed }, index) => {
    const path = `portals[${index}]`;
    return solid(path, pointAt(a, path), pointAt(b, path), {
      secret: false,
      state: closed === false ? "open" : "closed",
    });
  });
  const occluders = [...walls, ...doors];
  checkCrowding(occluders);
  const lamps = data.lights.map(({ position: at, range, shadows }, index) => ({
    at: pointAt(at, `lights[${index}]`),
    ...plainLight(canvasLength(range * scale), canvasLength((range * scale) / 2)),
    rotation: 0,
    ignoresWalls: shadows === false,
  }));
  const corner = canvasPoint(size.x * scale, size.y * scale, "the map's far corner");
  const open = doors.filter(({ door }) => door?.state === "open").length;

  return {
    scene: {
      id: "",
      name: "",
      level: ONLY_LEVEL,
      levelName: "",
      elevation: 0,
      pixelsPerUnit: gridSize,
      width: corner.x,
      height: corner.y,
      map: canvasOf({ width: corner.x, height: corner.y }),
      covers: [],
      gridSize,
      exploration: "own",
      ambientLight: ambientLightOf(data.environment?.ambient_light),
      shades: [],
      darkness: 0,
      occluders,
      lamps,
      sounds: [],
      creakingDoors: [],
      regions: [],
      pictures: [],
      video: null,
    },
    otherFloors: [],
    tokens: [],
    focus: middleOf({ a: { x: 0, y: 0 }, b: corner }),
    counts: { walls: walls.length + doors.length, doors: doors.length, lights: lamps.length, sounds: 0, tokens: 0 },
    warnings:
      open === 0
        ? []
        : [
            `${counted(open, "portal")} could be a window or an open door, which the file does not say. Keyhole takes a door.`,
          ],
  };
}
