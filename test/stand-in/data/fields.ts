// The data fields of each document, with what a document that lacks one reads as.
// The initial values are [inferred].
import { childrenOf, FIRST_LEVEL } from "./schema.ts";

const darkness = { min: 0, max: 1 };
const light = { bright: 0, dim: 0, angle: 360, color: null, alpha: 0.5, negative: false, priority: 0, darkness };
const texture = { src: null, scaleX: 1, scaleY: 1, tint: "#ffffff" };
const position = { x: 0, y: 0, elevation: 0 };
const listed = { name: "", folder: null, sort: 0, ownership: { default: 0 }, _stats: {} };
const typed = { type: "base", system: {} };
const shown = { rotation: 0, sort: 0, hidden: false, locked: false };

// prettier-ignore
const BOTH = {
  User: { name: "", role: 1, color: "#cc8844", character: null, _stats: {} },
  Setting: { key: "", value: null, user: null, _stats: {} },
  Actor: { ...listed, ...typed, img: "icons/svg/mystery-man.svg", prototypeToken: {} },
  ActorDelta: { name: null, type: null, img: null, system: {}, ownership: null },
  Item: { ...listed, ...typed, img: "icons/svg/item-bag.svg" },
  ActiveEffect: {
    ...typed,
    name: "", img: null, description: "", origin: null, tint: "#ffffff", sort: 0,
    disabled: false, transfer: true, statuses: [], changes: [], duration: {}, _stats: {},
  },
  Folder: { ...listed, type: "" },
  JournalEntry: listed,
  RollTable: listed,
  Macro: listed,
  Playlist: listed,
  Cards: listed,
  Card: { name: "" },
  Combat: { ...typed, scene: null, active: false, round: 0, turn: null, sort: 0, _stats: {} },
  Combatant: {
    ...typed,
    actorId: null, tokenId: null, sceneId: null, name: "", img: null,
    initiative: null, hidden: false, defeated: false, _stats: {},
  },
  ChatMessage: {
    ...typed,
    author: null, timestamp: 0, content: "", flavor: "", style: 0, whisper: [], blind: false, rolls: [],
    speaker: { scene: null, token: null, actor: null },
    _stats: {},
  },
  FogExploration: { scene: null, user: null, explored: null, positions: {}, timestamp: 0, _stats: {} },
  Scene: {
    ...listed,
    active: false, navigation: true, navOrder: 0, navName: "", thumb: null, weather: "",
    playlist: null, playlistSound: null, journal: null, journalEntryPage: null,
    width: 4000, height: 3000, padding: 0.25, tokenVision: true,
    initial: { x: null, y: null, scale: null },
    grid: {
      type: 1,
      size: 100,
      style: "solidLines",
      thickness: 1,
      color: "#000000",
      alpha: 0.2,
      distance: 5,
      units: "ft",
    },
    environment: { darknessLevel: 0, darknessLock: false, globalLight: { enabled: false, bright: false, darkness } },
  },
  Level: {
    name: "Level", sort: 0, elevation: { bottom: 0, top: 20 }, visibility: { levels: [] },
    background: { src: null, color: "#999999", tint: "#ffffff", alphaThreshold: 0.75 },
    foreground: { src: null, tint: "#ffffff", alphaThreshold: 0.75 },
    fog: { src: null, tint: "#ffffff" },
    textures: { anchorX: 0.5, anchorY: 0.5, offsetX: 0, offsetY: 0, scaleX: 1, scaleY: 1, rotation: 0, fit: "fill" },
  },
  Wall: {
    c: [], move: 20, sight: 20, light: 20, sound: 20, dir: 0, door: 0, ds: 0, doorSound: "", animation: null,
    threshold: { light: null, sight: null, sound: null, attenuation: false },
  },
  AmbientLight: { ...position, rotation: 0, walls: true, vision: false, hidden: false, config: light },
  AmbientSound: {
    ...position,
    radius: 0, path: null, volume: 0.5, repeat: false, easing: true, walls: true, hidden: false, darkness,
    effects: { base: {}, muffled: {} },
  },
  Token: {
    ...position,
    ...shown,
    name: "", width: 1, height: 1, shape: 4, alpha: 1, disposition: -1, displayName: 0, displayBars: 0,
    lockRotation: false, bar1: { attribute: null }, bar2: { attribute: null }, light,
    actorId: null, actorLink: false, delta: null, _movementHistory: [], _regions: [],
    texture: { ...texture, src: "icons/svg/mystery-man.svg" },
    sight: { enabled: false, range: 0, angle: 360, visionMode: "basic" },
  },
  Tile: { ...position, ...shown, width: 0, height: 0, alpha: 1, texture },
  Note: { ...position, sort: 0, entryId: null, pageId: null, text: "", iconSize: 40, global: false, texture },
  Drawing: { ...position, ...shown, author: null, shape: {}, text: "", interface: false },
  Region: { name: "", color: "#ffffff", shapes: [], elevation: { bottom: null, top: null }, visibility: 0 },
  RegionBehavior: { ...typed, name: "", disabled: false, _stats: {} },
  MeasuredTemplate: { ...position, author: null, t: "circle", distance: 0, direction: 0, angle: 0, hidden: false },
};

const fog = { reset: null, colors: { explored: null, unexplored: null } };
const onLevels = { levels: [] };
const ONLY = {
  13: {
    Scene: {
      background: { ...texture, offsetX: 0, offsetY: 0 },
      foreground: null,
      foregroundElevation: null,
      backgroundColor: "#999999",
      fog: { exploration: true, overlay: null, ...fog },
    },
    Token: { detectionModes: [] },
  },
  14: {
    Scene: { shiftX: 0, shiftY: 0, initialLevel: null, transition: {}, fog: { mode: 1, ...fog } },
    Token: { detectionModes: {}, level: FIRST_LEVEL, depth: 1 },
    AmbientLight: { ...onLevels, name: "" },
    Region: { ...onLevels, restriction: {} },
    Wall: onLevels,
    AmbientSound: onLevels,
    Tile: onLevels,
    Note: onLevels,
    Drawing: onLevels,
  },
};

export const TYPES = Object.keys(BOTH);

export const fieldsOf = (type, generation) => ({
  _id: null,
  ...BOTH[type],
  ...ONLY[generation][type],
  ...Object.fromEntries(childrenOf(type, generation).map(([, field]) => [field, []])),
  flags: {},
});
