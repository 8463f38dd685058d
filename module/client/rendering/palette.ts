export const PALETTE = {
  unexplored: 0x07080b,
  explored: 0x1b212c,
  dim: 0x6b5233,
  bright: 0xe8b566,
  wall: 0xe9e0cb,
  terrain: 0x6f8a6a,
  window: 0x7fb6d6,
  closedDoor: 0xf0a23c,
  openDoor: 0x6fbf8b,
  lockedDoor: 0xb4584c,
  secretDoor: 0xb48be0,
  friend: 0x1f7f86,
  stranger: 0xb5222f,
  ink: 0xfff8e8,
  sound: 0x8fe3ff,
  glow: 0xffa845,
  lightGap: 0xffe2a8,
  uncertain: 0xc4c9d4,
  warning: 0xff4a3d,
} as const;

export const DOOR_COLOURS = { closed: PALETTE.closedDoor, open: PALETTE.openDoor, locked: PALETTE.lockedDoor };

export const css = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;
