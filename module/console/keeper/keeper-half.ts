import { boxAround, boxContains, canvasOf, samePoint, type Point } from "../../../geometry/basics/point.ts";
import type { DoorState, TrueLight, TrueScene, TrueToken, TrueWall } from "../../../schemas/wire/messages.ts";
import { quantities } from "../../../schemas/limits/quantities.ts";
import type { DrawnToken } from "../../client/drawing/token-layer.ts";
import { Board, doorAt, tokenAt } from "../canvas/board.ts";
import type { Camera } from "../canvas/camera.ts";
import { byId, offer } from "../page/dom.ts";
import { attachGestures, type Drag } from "../canvas/gestures.ts";
import { TrueFloor } from "./true-floor.ts";
import { labelsOf } from "../page/wording.ts";
import { because } from "../../../schemas/wire/reasons.ts";

export interface KeeperActions {
  setDoor(wall: string, state: DoorState): Promise<void>;
  moveToken(token: TrueToken, to: Point): Promise<void>;
  refuse(why: string): void;
  select(token: string): void;
  selected(): string;
}

const NOWHERE: TrueScene = {
  name: "",
  level: "",
  levelName: "",
  hasPicture: false,
  width: 0,
  height: 0,
  gridSize: 1,
  walls: [],
};

const isSecretDoor = ({ kind }: TrueWall): boolean => kind === "secret-door";

/** The keeper's half: one floor of the scene as it is. */
export class KeeperHalf {
  private readonly board: Board;
  private readonly choice = byId<HTMLSelectElement>("floor");
  private readonly floors = new Map<string, TrueFloor>();
  private allTokens: readonly TrueToken[] = [];
  private carried: { id: string; at: Point } | null = null;
  private followed: { player: string; token?: TrueToken } = { player: "" };

  constructor(
    camera: Camera,
    private readonly actions: KeeperActions,
  ) {
    this.board = new Board(byId("truth-canvas"), camera, () => ({
      cellSize: this.scene.gridSize,
      map: this.floor?.map,
      chunks: this.floor?.chunks.values() ?? [],
      walls: this.scene.walls,
      tokens: this.tokens(),
    }));
    attachGestures(this.board, {
      click: (point, event) => this.click(point, event),
      grab: (point) => this.grab(point),
    });
    this.choice.addEventListener("change", () => this.redraw());
  }

  private get floor(): TrueFloor | undefined {
    return this.floors.get(this.choice.value);
  }

  private get scene(): TrueScene {
    return this.floor?.scene ?? NOWHERE;
  }

  get hasSecretDoors(): boolean {
    return [...this.floors.values()].some(({ scene }) => scene.walls.some(isSecretDoor));
  }

  /** Those on the watched player's floor, whichever floor the keeper is looking at. */
  get secretDoorsNearPlayer(): TrueWall[] {
    const level = this.followed.token?.level;
    return (level === undefined ? undefined : this.floors.get(level))?.scene.walls.filter(isSecretDoor) ?? [];
  }

  showScene(scene: TrueScene): void {
    const floor = this.floors.get(scene.level) ?? new TrueFloor(scene, () => this.redraw());
    this.floors.set(scene.level, Object.assign(floor, { scene }));
    offer(this.choice, [...this.floors].map(([level, each]) => [level, each.scene.levelName] as const).reverse());
    this.choice.hidden = this.floors.size < 2;
    this.redraw();
  }

  showLight(light: TrueLight): void {
    this.floors.get(light.level)?.light(light);
    if (light.level === this.scene.level) this.redraw();
  }

  showTokens(tokens: readonly TrueToken[]): void {
    this.allTokens = tokens;
    this.follow(this.followed.player);
  }

  /** The keeper's choice of floor and of view stands until that player's token moves, or another player is watched. */
  follow(player: string): void {
    const before = this.followed;
    const token = this.allTokens.find(({ owners }) => owners.includes(player));
    this.followed = { player, token };
    const last = player === before.player ? before.token : undefined;
    if (token && token.level !== last?.level) this.choice.value = token.level;
    if (before.player === "" && player !== "" && this.floor) this.frameTheWalls(token?.at);
    else if (token && !(last && samePoint(token.at, last.at)))
      this.board.camera.keepInView(token.at, this.board.canvas.getBoundingClientRect());
    this.redraw();
  }

  redraw(): void {
    this.board.invalidate();
  }

  private frameTheWalls(focus: Point | undefined): void {
    const { walls, width, height, gridSize, hasPicture } = this.scene;
    const square = gridSize * quantities.fogCellsPerSquare.value;
    const onCanvas = walls
      .flatMap(({ a, b }) => [a, b])
      .filter(({ x, y }) => x >= 0 && y >= 0 && x <= width && y <= height);
    // A few stray walls do not say where the map is.
    const corners =
      onCanvas.length >= 8 && !hasPicture
        ? onCanvas
        : [
            { x: 0, y: 0 },
            { x: width, y: height },
          ];
    this.board.camera.open(
      boxAround(corners, hasPicture ? 0 : 0.75 * square),
      square,
      focus,
      this.board.canvas.getBoundingClientRect(),
    );
  }

  private tokens(): (DrawnToken & { id: string })[] {
    const labels = labelsOf(this.allTokens);
    return this.allTokens
      .filter(({ level }) => level === this.scene.level)
      .map(({ id, at, width, height, owners, hidden }) => ({
        id,
        name: labels.get(id)!,
        at: id === this.carried?.id ? this.carried.at : at,
        width,
        height,
        isFriend: owners.length > 0,
        isFaint: hidden,
        isSelected: id === this.actions.selected(),
      }));
  }

  private click(point: Point, { shiftKey }: MouseEvent): void {
    const token = tokenAt(this.tokens(), point);
    const door = doorAt(this.scene.walls, point, this.scene.gridSize);
    if (door) {
      const other = shiftKey ? "locked" : "open";
      void this.actions.setDoor(door.id, door.state === other ? "closed" : other);
    } else if (token) {
      this.actions.select(token.id);
    }
  }

  private grab(point: Point): Drag | undefined {
    const id = tokenAt(this.tokens(), point)?.id;
    if (id === undefined) return undefined;
    this.actions.select(id);
    const carry = (at: Point | null): void => {
      this.carried = at && { id, at };
      this.redraw();
    };
    return {
      move: carry,
      drop: (to) => {
        const token = this.allTokens.find((each) => each.id === id);
        const isOnCanvas = to !== null && boxContains(canvasOf(this.scene), to);
        if (to && !isOnCanvas) this.actions.refuse(because("offCanvas").text);
        if (token && isOnCanvas) void this.actions.moveToken(token, to).then(() => carry(null));
        else carry(null);
      },
    };
  }
}
