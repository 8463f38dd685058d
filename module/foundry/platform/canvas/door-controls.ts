// The icon that Foundry draws on a door.

interface DoorControl {
  readonly isVisible: boolean;
  _onMouseDown(event: object): unknown;
}

const controlOf = (wall: WallDocument | undefined): DoorControl | undefined =>
  wall?.object?.doorControl as DoorControl | undefined;

export const hasDoorControl = (wall: WallDocument | undefined): boolean => Boolean(controlOf(wall)?.isVisible);

export const clickDoorControl = (wall: WallDocument | undefined): unknown =>
  controlOf(wall)!._onMouseDown({ button: 0, stopPropagation: () => undefined });
