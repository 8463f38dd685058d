// What stays in Foundry of a protected scene: a few public fields, and a flag that names its protection.
import { keyOf, partsOf, SCENE_KEY, type Data } from "../../../schemas/foundry-data/documents.ts";

export const LEVELS = "levels";

/** Everything else is private, fields that Foundry may add later included. */
const PUBLIC_FIELDS: Record<string, readonly string[]> = {
  [SCENE_KEY]: [
    "_id",
    "_stats",
    "name",
    "navName",
    "navigation",
    "navOrder",
    "active",
    "folder",
    "sort",
    "ownership",
    "width",
    "height",
    "padding",
    "grid",
    "shiftX",
    "shiftY",
    "weather",
    "transition",
    "initialLevel",
    "foregroundElevation",
  ],
  [LEVELS]: ["_id", "_stats", "sort", "elevation", "visibility"],
};

/** The scene and its levels cannot leave Foundry, so their private fields leave in their place. */
export const staysInPart = (key: string): boolean => partsOf(key).collection in PUBLIC_FIELDS;

export const isPublicField = (key: string, field: string): boolean =>
  PUBLIC_FIELDS[partsOf(key).collection]!.includes(field);

export const privateFieldsOf = (key: string, data: Data, collections: readonly string[]): Data =>
  Object.fromEntries(
    Object.entries(data).filter(([field]) => !isPublicField(key, field) && !collections.includes(field)),
  );

interface ProtectionFlag {
  readonly protection: string;
  /** So that a duplicate, made without the module, does not pass for the protected scene. */
  readonly scene: string;
}

export function protectionIdOf(scene: { readonly _id?: unknown; readonly flags?: unknown }): string | undefined {
  const flag = (scene.flags as { keyhole?: ProtectionFlag } | undefined)?.keyhole;
  return flag?.scene === scene._id ? flag?.protection : undefined;
}

export function flagsWithProtection(scene: Data, protection: string | undefined): Data {
  const { keyhole: _, ...flags } = (scene.flags ?? {}) as Data;
  return protection === undefined ? flags : { ...flags, keyhole: { protection, scene: scene._id } };
}

/** A scene as the vault's documents, without its flag. */
export function splitScene(scene: Data, collections: readonly string[]): Map<string, Data> {
  const present = collections.filter((collection) => Array.isArray(scene[collection]));
  const emptied = Object.fromEntries(present.map((collection) => [collection, []]));
  return new Map([
    [SCENE_KEY, { ...scene, ...emptied, flags: flagsWithProtection(scene, undefined) }],
    ...present.flatMap((collection) =>
      (scene[collection] as Data[]).map((data): [string, Data] => [keyOf(collection, data._id as string), data]),
    ),
  ]);
}
