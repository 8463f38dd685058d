// Where each part of one of the keeper's writes belongs.
import { ACTORS, keyOf, SCENE_KEY, type Data } from "../../../../schemas/foundry-data/documents.ts";
import { collectionOf } from "../documents.ts";
import { answerTo, type WriteRequest, type WriteResponse } from "./socket.ts";

/** One document to create, one change, or one id to delete. */
export type Entry = Data | string;

/** The top-level document of the vault that an entry would be part of. */
export interface Root {
  /** Empty for an actor. */
  readonly sceneId: string;
  readonly key: string;
  /** The entry is the root itself, and not something inside it. */
  readonly isWhole: boolean;
}

const PAYLOADS = { get: "query", create: "data", update: "updates", delete: "ids" } as const;

export const entriesOf = ({ action, operation }: WriteRequest): Entry[] =>
  (operation[PAYLOADS[action]] ?? []) as Entry[];

export const idOf = (entry: Entry): string =>
  typeof entry === "string" ? entry : ((entry._id as string | undefined) ?? "");

export function withEntries(request: WriteRequest, entries: readonly Entry[]): WriteRequest {
  const operation = { ...request.operation, [PAYLOADS[request.action]]: entries };
  return { ...request, operation: operation.deleteAll ? { ...operation, deleteAll: false } : operation };
}

/** What Foundry's server would answer, had it written just these entries. */
export const answerWith = (request: WriteRequest, entries: Entry[]): WriteResponse =>
  answerTo(withEntries(request, entries), entries);

/** Giving ids, and saying what "all" is, are the server's share of a write. */
export function entriesWithIds(request: WriteRequest): Entry[] {
  const { type, action, operation } = request;
  const entries = entriesOf(request);
  const withId = (data: Data): Data => ({ ...data, _id: (operation.keepId && data._id) || foundry.utils.randomID() });
  if (action === "create") return (entries as Data[]).map(withId);
  if (!operation.deleteAll || entries.length > 0) return entries;
  const parent = fromUuidSync(operation.parentUuid!) as unknown as { toObject(): Record<string, Data[]> };
  return (parent.toObject()[collectionOf(type) ?? (type === "Item" ? "items" : "effects")] ?? []).map(idOf);
}

export function rootOf({ type, action, operation }: WriteRequest, entry: Entry): Root | undefined {
  if (operation.pack) return undefined;
  const path = operation.parentUuid ? operation.parentUuid.split(".") : [];
  if (path.length === 0 && action === "create") return undefined;
  const [rootType, rootId, childType, childId] = [...path, type, idOf(entry)];
  if (rootType === "Actor") return { sceneId: "", key: keyOf(ACTORS, rootId!), isWhole: path.length === 0 };
  if (rootType !== "Scene") return undefined;
  if (childType === undefined) return { sceneId: rootId!, key: SCENE_KEY, isWhole: true };
  return { sceneId: rootId!, key: keyOf(collectionOf(childType) ?? childType, childId!), isWhole: path.length === 2 };
}

/** The top-level field that a key of an update changes, however the key is spelt. */
export const fieldOf = (key: string): string => key.split(".")[0]!.replace(/^[-=]=/, "");
