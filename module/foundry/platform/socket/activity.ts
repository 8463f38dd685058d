import { isObject, type Data } from "../../../../schemas/foundry-data/documents.ts";
import { viewedStage } from "../documents.ts";

export const ACTIVITY = "userActivity";

/** Foundry tells everyone of a user's cursor, ruler, drags and targets, and each of those points at a token. */
const HARMLESS = ["active", "av", "idle", "lastActivityTime", "levelId", "sceneId"];

const told: Data = {};

/** Foundry adds these to other activity. Alone and unchanged they would tell only that something was pointed at. */
const isRepeated = ([field, value]: [string, unknown]): boolean =>
  field === "lastActivityTime" || (["sceneId", "levelId"].includes(field) && (told[field] ?? value) === value);

function harmlessPartOf(activity: Data): Data | null {
  // A ping is meant to be seen, and it is placed by the cursor.
  const allowed = activity.ping ? [...HARMLESS, "ping", "cursor"] : HARMLESS;
  const entries = Object.entries(activity).filter(([field]) => allowed.includes(field));
  const isCut = entries.length < Object.keys(activity).length;
  return isCut && entries.every(isRepeated) ? null : Object.fromEntries(entries);
}

/** What may be sent of an event while a protected scene is in view. Null is nothing. */
export function withoutPositions(event: string, values: unknown[]): unknown[] | null {
  const isProtected = viewedStage() !== undefined;
  if (event !== ACTIVITY) return isProtected && event === "playAudioPosition" ? null : values;
  const activity = values.find(isObject);
  const sent = activity && isProtected ? harmlessPartOf(activity) : activity;
  if (sent === null) return null;
  Object.assign(told, sent);
  return values.map((value) => (value === activity ? sent : value));
}
