import { Graphics, LINE_CAP } from "pixi.js";
import { middleOf, type Segment } from "../../../geometry/basics/point.ts";
import type { DoorState, WallKind } from "../../../schemas/wire/messages.ts";
import { DOOR_COLOURS, PALETTE } from "./palette.ts";

export interface DrawnWall extends Segment {
  readonly kind: WallKind;
  readonly state: DoorState;
}

export const isDoor = ({ kind }: DrawnWall): boolean => kind === "door" || kind === "secret-door";

/** Walls and doors, one unit to a fog cell. */
export class WallLayer extends Graphics {
  show(walls: readonly DrawnWall[], cellSize: number): void {
    this.clear();
    const stroke = ({ a, b }: Segment, width: number, color: number, alpha = 1): void => {
      this.lineStyle({ width, color, alpha, cap: LINE_CAP.SQUARE });
      this.moveTo(a.x / cellSize, a.y / cellSize).lineTo(b.x / cellSize, b.y / cellSize);
    };
    for (const wall of walls) {
      if (wall.kind === "wall") stroke(wall, 1.5, PALETTE.wall);
      if (wall.kind === "terrain" || wall.kind === "window") stroke(wall, 1, PALETTE[wall.kind]);
    }
    for (const door of walls.filter(isDoor)) {
      const isOpen = door.state === "open";
      const colour = door.kind === "secret-door" && !isOpen ? PALETTE.secretDoor : DOOR_COLOURS[door.state];
      stroke(door, isOpen ? 0.5 : 2.2, colour, isOpen ? 0.6 : 1);
      // The knob's shape tells the state too: a ring when open, a disc when closed, a square when locked.
      const { x, y } = middleOf(door);
      this.lineStyle(0.7, isOpen ? colour : PALETTE.unexplored).beginFill(colour, isOpen ? 0 : 1);
      if (door.state === "locked") this.drawRect(x / cellSize - 2, y / cellSize - 2, 4, 4);
      else this.drawCircle(x / cellSize, y / cellSize, isOpen ? 1.8 : 2.6);
      this.endFill();
    }
  }
}
