// Documents are created and deleted straight on Foundry's server, without this browser's own workflow. So no module's
// hook alters or vetoes them, and the game system does not roll an NPC's characteristics again as its token comes back.
import { ACTORS, FILES, keyOf, SCENE_KEY, type Data } from "../../../../schemas/foundry-data/documents.ts";
import { isDarknessLocked } from "../../../client/vault/darkness.ts";
import type { Database } from "../../../client/vault/database.ts";
import { classOf, collectionOf, collections, documentAt, typeOf, type AnyDocument } from "../documents.ts";
import { errorIn, resultsOf, TRANSFER, WRITE, type WriteRequest, type WriteResponse } from "../socket/socket.ts";
import { FOG, fogIdOf, keepersFogIn } from "./saved-fog.ts";
import { readThumbnail, writeThumbnail } from "./thumbnail.ts";
import { adaptToThisFoundry } from "./upgrade.ts";

async function dispatch(type: string, action: WriteRequest["action"], operation: Data): Promise<WriteResponse[]> {
  const common = {
    action,
    documentName: type,
    pack: null,
    broadcast: action !== "get",
    modifiedTime: Date.now(),
    render: true,
  };
  const request = { type, action, operation: { ...common, ...operation, [TRANSFER]: true } };
  const responses = resultsOf(await foundry.helpers.SocketInterface.dispatch(WRITE, request as never));
  const error = errorIn(responses);
  if (error) throw new Error(error.message);
  return responses;
}

/** Just as it is stored. The documented way to read gives what this browser's classes make of it. */
async function readSources(type: string, field: string, value: string): Promise<Data[]> {
  const [{ result }] = (await dispatch(type, "get", { query: { [field]: value } })) as [WriteResponse];
  return (result as Data[]).filter((data) => data[field] === value);
}

const readSource = async (type: string, id: string): Promise<Data | undefined> =>
  (await readSources(type, "_id", id))[0];

const readKeepersFog = async (sceneId: string): Promise<Data[]> =>
  keepersFogIn(await readSources(FOG, "scene", sceneId));

async function createFiles(files: readonly Data[]): Promise<void> {
  for (const { _id, picture, fog } of files)
    await (fog ? dispatch(FOG, "create", { data: [fog], keepId: true }) : writeThumbnail(_id as string, picture));
}

async function removeFile(name: string): Promise<string> {
  const fogId = fogIdOf(name);
  await (fogId === undefined ? writeThumbnail(name) : dispatch(FOG, "delete", { ids: [fogId] }));
  return keyOf(FILES, name);
}

interface Backend {
  get<Result>(documentClass: unknown, operation: Data): Promise<Result[]>;
}

const backend = (): Backend => CONFIG.DatabaseBackend as unknown as Backend;

/** The id and some fields of each document that Foundry's server holds. */
export const readIndex = (type: string, indexFields: readonly string[], query: Data = {}): Promise<Data[]> =>
  backend().get(classOf(type), { query, index: true, indexFields });

/** From the index, since each holds a large picture. */
export async function countKeepersFog(sceneId: string): Promise<number> {
  const rows = await readIndex(FOG, ["scene", "user"], { scene: sceneId });
  return keepersFogIn(rows.filter(({ scene }) => scene === sceneId)).length;
}

/** What Foundry's server holds now, whatever this browser does. */
export async function readStoredDocuments(type: string, query: Data = {}): Promise<Data[]> {
  const documents = await backend().get<AnyDocument>(classOf(type), { query });
  return documents.map((document) => document.toObject());
}

export const readStoredDocument = async (type: string, id: string): Promise<Data | undefined> =>
  (await readStoredDocuments(type, { _id: id })).find(({ _id }) => _id === id);

const parentOf = (sceneId: string, collection: string): Data =>
  collection === ACTORS ? {} : { parentUuid: `Scene.${sceneId}` };

/** Through the document, because the two generations spell a replacement differently on the wire. */
async function update(sceneId: string, key: string, changes: Data, recursive: boolean): Promise<void> {
  const options = { diff: false, recursive, noHook: true, [TRANSFER]: true };
  await documentAt(sceneId, key)!.update(structuredClone(changes), options);
}

/** With no vision of its own, Foundry shows all that a browser holds. In a protected scene that is just what it should. */
const SHELL: Data = { tokenVision: false, backgroundColor: "#07080b" };

export const database: Database = {
  get collections() {
    return collections();
  },
  scene: (id) => readSource("Scene", id),
  files: async (sceneId) =>
    [await readThumbnail(sceneId), ...(await readKeepersFog(sceneId))].filter((file) => file !== undefined),
  actors: async (ids) =>
    (await Promise.all(ids.map((id) => readSource("Actor", id)))).filter((actor) => actor !== undefined),

  // Through Foundry's own workflow, since `replace` needs the document. A shell has no tokens to set off a hook.
  async createScene(data) {
    await Scene.implementation.create(
      data as never,
      { keepId: true, keepEmbeddedIds: true, noHook: true, [TRANSFER]: true } as never,
    );
  },
  async create(sceneId, collection, data) {
    if (collection === FILES) return createFiles(data);
    await dispatch(typeOf(collection), "create", {
      data,
      keepId: true,
      keepEmbeddedIds: true,
      ...parentOf(sceneId, collection),
    });
  },
  async remove(sceneId, collection, ids) {
    if (collection === FILES) return Promise.all(ids.map(removeFile));
    const responses = await dispatch(typeOf(collection), "delete", { ids, ...parentOf(sceneId, collection) });
    return responses.flatMap(({ type, action, result = [] }) =>
      action === "delete" ? result.map((id) => keyOf(collectionOf(type) ?? collection, id as string)) : [],
    );
  },
  replace: (sceneId, key, fields) => update(sceneId, key, fields, false),
  // Either side may be the one that tests the lock, and this browser shows the vault's.
  isDarknessLocked: async (sceneId) =>
    [await readSource("Scene", sceneId), documentAt(sceneId, SCENE_KEY)?.toObject()].some(isDarknessLocked),
  lockDarkness: (sceneId, darknessLock) => update(sceneId, SCENE_KEY, { environment: { darknessLock } }, true),

  blankOf(sceneId, key, fields) {
    const isScene = key === SCENE_KEY;
    const defaults = new (classOf(isScene ? "Scene" : "Level"))(
      { name: isScene ? "Scene" : "Level" },
      isScene ? {} : { parent: game.scenes.get(sceneId) },
    ).toObject();
    // Where the map lies on the canvas is no secret, and v13 keeps it with the picture.
    const { offsetX, offsetY } = (fields.background ?? {}) as Data;
    const background = {
      ...(defaults.background as Data),
      ...(isScene ? (offsetX || offsetY ? { offsetX, offsetY } : {}) : { color: SHELL.backgroundColor }),
    };
    const blank: Data = { ...defaults, ...(isScene && SHELL), ...("background" in defaults && { background }) };
    return Object.fromEntries(
      Object.entries(fields).map(([field, value]) => [field, blank[field] ?? (Array.isArray(value) ? [] : null)]),
    );
  },

  adapt: adaptToThisFoundry,
};
