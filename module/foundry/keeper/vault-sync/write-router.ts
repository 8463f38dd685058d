// The keeper's writes to vaulted documents. Foundry is answered as its server would have answered, applies the change
// in its own way, and the whole document that results goes to the vault.
import { isActorKey, partsOf, SCENE_KEY, type Data } from "../../../../schemas/foundry-data/documents.ts";
import { obeyingLock } from "../../../client/vault/darkness.ts";
import { isPublicField, splitScene, staysInPart } from "../../../client/vault/shell.ts";
import { Signal } from "../../basics/signal.ts";
import { t } from "../../basics/text.ts";
import { collections, documentAt, protectionIdOn, withDeltaId } from "../../platform/documents.ts";
import type { Send, WriteRequest, WriteResponse, WriteStage } from "../../platform/socket/socket.ts";
import {
  answerWith,
  entriesOf,
  entriesWithIds,
  fieldOf,
  idOf,
  rootOf,
  withEntries,
  type Entry,
  type Root,
} from "../../platform/socket/write-requests.ts";
import type { VaultSync } from "./vault-sync.ts";

const PLACING_FIELDS = ["x", "y", "width", "height", "rotation", "level", "elevation", "ds", "door"];
/** Foundry answers a change to one of these by sending every placeable of the scene along. */
const GEOMETRY_FIELDS = ["width", "height", "padding", "shiftX", "shiftY"];

interface Local extends Root {
  readonly protection: string;
}

function isResizing(sceneId: string, changes: Data): boolean {
  const scene = game.scenes.get(sceneId)!.toObject() as Data;
  const grid = { ...(scene.grid as Data), ...(changes.grid as Data | undefined) };
  const isMoved = (field: string): boolean =>
    collections().includes(field) || (GEOMETRY_FIELDS.includes(field) && changes[field] !== scene[field]);
  const isRegridded = ["size", "type"].some((field) => grid[field] !== (scene.grid as Data)[field]);
  return isRegridded || Object.keys(changes).map(fieldOf).some(isMoved);
}

const isAllPublic = ({ action }: WriteRequest, { key }: Root, entry: Entry): boolean =>
  staysInPart(key) && action === "update" && Object.keys(entry).every((each) => isPublicField(key, fieldOf(each)));

/** What Foundry's server would have made of an entry. */
function asAccepted({ type, action }: WriteRequest, { sceneId, key }: Root, entry: Entry): Entry {
  if (action === "create") return withDeltaId(type, entry as Data);
  return key === SCENE_KEY ? obeyingLock(documentAt(sceneId, key)!.toObject(), entry as Data) : entry;
}

export class WriteRouter implements WriteStage {
  /** A token or an actor has changed, and with it perhaps which actors belong in the vault. */
  readonly editedTokenOrActor = new Signal();

  constructor(private readonly vault: VaultSync) {}

  concerns(request: WriteRequest): boolean {
    // The empty id stands for "all of them".
    return [...entriesOf(request), ""].some((entry) => {
      const root = rootOf(request, entry);
      if (root === undefined || this.vault.protectionsOf(root).length === 0) return false;
      // Not so for a level, whose write has the live scene as its parent.
      return root.key !== SCENE_KEY || !isAllPublic(request, root, entry) || isResizing(root.sceneId, entry as Data);
    });
  }

  async write(request: WriteRequest, send: Send, applied: Promise<void>): Promise<WriteResponse> {
    const forFoundry: Entry[] = [];
    const local: { entry: Entry; root: Local }[] = [];
    for (const entry of entriesWithIds(request)) {
      const root = this.localRootOf(request, entry);
      if (root === undefined) forFoundry.push(entry);
      else local.push({ entry: asAccepted(request, root, entry), root });
      if (root === undefined || !staysInPart(root.key)) continue;
      const shared = Object.entries(entry).filter(([key]) => isPublicField(root.key, fieldOf(key)));
      if (shared.some(([key]) => key !== "_id" && key !== "_stats")) forFoundry.push(Object.fromEntries(shared));
    }

    const response = forFoundry.length > 0 ? await send(withEntries(request, forFoundry)) : undefined;
    if (response?.error) return response;
    const stored = (response?.result ?? []).filter((each) => !local.some(({ entry }) => idOf(entry) === idOf(each)));
    for (const { entry, root } of local) {
      this.captureSoon(root, root.isWhole && Object.keys(entry).some((key) => PLACING_FIELDS.includes(key)), applied);
    }
    return answerWith(request, [...local.map(({ entry }) => entry), ...stored]);
  }

  /** Undefined for what Foundry stores. Throws for what can be written nowhere. */
  private localRootOf(request: WriteRequest, entry: Entry): Local | undefined {
    const { replica, documents } = this.vault;
    const root = rootOf(request, entry);
    if (root === undefined) return undefined;
    const isSceneChange = root.key === SCENE_KEY && request.action === "update" && protectionIdOn(root.sceneId);
    if (isSceneChange && isResizing(root.sceneId, entry as Data)) throw new Error(t("releaseToResize"));
    if (isAllPublic(request, root, entry)) return undefined;
    const holders = this.vault.protectionsOf(root);
    if (holders.length === 0) return undefined;
    const protection = this.vault.writableOf(holders);

    if (staysInPart(root.key) && request.action !== "update") throw new Error(t("releaseFirst"));
    const isNew = root.isWhole && request.action === "create";
    if (isNew && documentAt(root.sceneId, root.key)) throw new Error(t("idTaken", { id: idOf(entry) }));
    const isLocal =
      isNew ||
      isActorKey(root.key) ||
      documents.isEditing(root.sceneId, root.key) ||
      replica.documentAt(protection, root.key);
    return isLocal ? { ...root, protection } : undefined;
  }

  private captureSoon({ protection, sceneId, key }: Local, placed: boolean, applied: Promise<void>): void {
    const { replica, documents } = this.vault;
    documents.afterEdit({ sceneId, key }, applied, () => {
      const data = documentAt(sceneId, key)?.toObject() ?? null;
      replica.write(protection, key, key === SCENE_KEY ? splitScene(data!, collections()).get(key)! : data, placed);
      if (partsOf(key).collection === "tokens" || isActorKey(key)) this.editedTokenOrActor.emit();
    });
  }
}
