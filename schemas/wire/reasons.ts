// Why something was refused. It travels as a code with values, so that the module can say it in its user's language.
import type { Reason } from "./messages.ts";

/** The module's language file has each of these under "reason-" and its code. */
export const REASONS = {
  wrongCode: "That pairing code is wrong or was already used. The server prints the current one.",
  tooManyTries: "Too many tries. Wait a minute, or use the longer code that the server has printed.",
  pairedBefore: "This world has been paired before, so it needs a code of its own. The server has just printed one.",
  similarWorld: "Another world on this server has nearly the same id.",
  noCode: "A credential or a pairing code is needed.",
  unknownCredential: "This server does not know that credential.",
  noData: "The server could not use its data.",
  hungUp: "The server closed the connection.",
  closed: "the connection was closed",
  tooLarge: "it is larger than the limit of {limit} MiB",
  frozen: "the world is frozen, because its data cannot be written",
  fault: "the server met a fault of its own, which is in its log",
  vaultUnwritable: "the vault cannot be written: {cause}",
  fileGone: "{name} has been deleted or moved from the data folder; put it back, or restart the server",
  diskFull: "the disk is full",
  diskRefused: "the disk refused a write ({code})",
  leaseLost: "the transfer was interrupted, and this tab no longer has it",
  leaseTaken: "another keeper's tab is moving a scene",
  alreadyHeld: "the vault already holds the scene {name}",
  beingReleased: "a scene is being released",
  notProtected: "the scene is not protected now; keyhole export still has that version",
  wallsMax: "the scene has {count} walls, and the limit is {limit}",
  secretDoorsMax: "the scene has {count} secret doors, and the limit is {limit}",
  lightsMax: "the scene has {count} lights, and the limit is {limit}",
  soundsMax: "the scene has {count} ambient sounds, and the limit is {limit}",
  tokensMax: "the scene has {count} tokens, and the limit is {limit}",
  tilesMax: "the scene has {count} tiles, and the limit is {limit}",
  regionsMax: "the scene has {count} regions, and the limit is {limit}",
  regionCornersMax: "the scene has {count} corners of regions, and the limit is {limit}",
  levelsMax: "the scene has {count} levels, and the limit is {limit}",
  soundReach:
    "the ambient sounds reach {count} grid squares between them, and the limit is {limit}; give them smaller radii",
  lightReach: "the lights reach {count} grid squares between them, and the limit is {limit}; give them smaller radii",
  pictureCover: "the pictures cover {count} grid squares between them, and the limit is {limit}; use fewer large tiles",
  manyPieces:
    "the canvas has {count} pieces of {side} px a side, and the limit is {limit}; give the scene fewer pixels or less padding",
  longCanvas: "the canvas must be under {limit} grid squares long; use a larger grid size",
  manyChunks:
    "the canvas needs {count} fog chunks of {side} by {side} grid squares, and the limit is {limit}; use a larger grid size or less padding",
  crowded:
    "too many walls cross or lie on one another: the one from ({x}, {y}) overlaps at least {count} others, and the limit is {limit} such pairs in all",
  gridSize: "the grid size is {size} px; it must be from 10 to 10000",
  gridDistance: "the grid distance is {distance}; it must be above 0",
  notPicture: "it is not a JPEG, PNG, WebP, AVIF, GIF, TIFF or SVG picture",
  hugePicture: "it is {width} by {height} px, and the limit is {limit} megapixels",
  uploadsFull:
    'this world\'s uploads have reached the limit of {limit} GiB; delete its folder under "pictures" or "sounds" in the server\'s data folder and reload, and those in use are uploaded again',
  itself: "a token cannot contest itself",
  nobodyTries: "a contest needs someone who tries, and an attack exactly one",
  onlySkills: "under these rules Keyhole rolls only skill against skill",
  tooSmall: "the Build of {name} is too small for a manoeuvre",
  cannotDo: "{name} cannot do that in this kind of contest",
  needsWeapon: "{name} needs a weapon",
  ratingTooHigh: "{name} has a rating above {limit}",
  neverRolled: "that contest was never rolled",
  movedOn: "that contest has moved on",
  notListening: "nobody is listening there now",
  notPushing: "nobody is asking to push that roll",
  offCanvas: "that place is off the canvas",
  noRound: "{weapon} has no round left for another shot",
  notKept: "the change was not kept, perhaps because another module stopped it",
  dealtWith: "that notice has been dealt with",
  noOthers: "no other investigator is in this scene",
  undoneAlready: "that reveal has been undone already, or can be no longer",
  timelineBusy: "too many questions about the timeline are waiting",
  timelineUnreadable: "the timeline cannot be read: {cause}",
  badDamage: "the damage of {name} is {text}, and Keyhole reads only sums such as 1D6+2",
  badBonus: "the damage bonus of {name} is {text}, and Keyhole reads only sums such as 1D6+2",
  badArmour: "the armour of {name} is {text}, and Keyhole reads only sums such as 1D6+2",
  badSanityLoss: "the Sanity loss is {text}, and Keyhole reads only sums such as 1D6+2",
  tooManySignIns: "Too many connections in one minute. Keyhole will try again.",
  playerConnections: "A player may have {limit} connections. Close one of the others.",
  keeperConnections: "A world's keepers may have {limit} connections. Close one of the others.",
  notInWorld: "That player is not in this world.",
  worldDown: "This world has met a fault on the server. Keyhole will try again.",
  worldUnopened: "This world cannot be opened: {cause}",
  tooLong: "it is longer than the limit of {limit} seconds",
} as const;

export type ReasonCode = keyof typeof REASONS;

export function because(code: ReasonCode, values: Record<string, string | number> = {}, cause?: Reason): Reason {
  return {
    text: REASONS[code].replace(/{(\w+)}/g, (_, name: string) => (name === "cause" ? cause!.text : `${values[name]}`)),
    code,
    values: Object.entries(values).map(([name, value]) =>
      typeof value === "number" ? { name, number: value } : { name, text: value },
    ),
    cause,
  };
}

/** For what only the command line or a faulty client can meet, and for the words of a library or the system. */
export const uncoded = (text: string): Reason => ({ text, values: [] });

export class ErrorWithReason extends Error {
  readonly reason: Reason;

  constructor(reason: Reason | string = "") {
    super(typeof reason === "string" ? reason : reason.text);
    this.reason = typeof reason === "string" ? uncoded(reason) : reason;
  }
}

export const reasonOf = (error: unknown): Reason =>
  error instanceof ErrorWithReason ? error.reason : uncoded((error as Error).message);
