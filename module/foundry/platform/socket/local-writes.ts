// Brings this browser's documents to a wanted state, by writes that Foundry's server never sees.
import { fingerprint, type Data } from "../../../../schemas/foundry-data/documents.ts";
import { asBuilt, type AnyDocument } from "../documents.ts";
import { answerTo, nextTask, operationOn, socket, WRITE, type WriteRequest } from "./socket.ts";

/** Makes this browser alone behave as though `author` had made a write. What is created may be given in part. */
export async function applyLocally(
  author: string,
  type: string,
  action: WriteRequest["action"],
  parentUuid: string | null,
  result: (Data | string)[],
  options: Data = {},
): Promise<void> {
  if (result.length === 0) return;
  const listeners = socket().listeners(WRITE);
  if (listeners.length === 0) throw new Error(`Foundry is not listening for ${WRITE}`);
  const operation = { ...operationOn(type, action), parentUuid, renderSheet: false, ...options };
  // Foundry's server sends whole documents, so a browser need not fill in what one lacks.
  const sent =
    action === "create" ? (result as Data[]).map((data) => asBuilt(type, parentUuid, data)) : structuredClone(result);
  const response = { ...answerTo({ type, action, operation }, sent), userId: author, broadcast: true };
  await Promise.all(listeners.map((listener) => listener(response)));
  // A listener need not return its work, so one turn of the event loop is left for it.
  await nextTask();
}

/** Not this user if there is another: a browser does follow-up work for the writes that it takes to be its own. */
export const anotherUserId = (): string => (game.users.find(({ id }) => id !== game.user.id) ?? game.user).id!;

export function differing(wanted: Data, shown: Data): Data {
  const differs = (field: string): boolean => fingerprint(wanted[field]) !== fingerprint(shown[field]);
  return Object.fromEntries(Object.entries(wanted).filter(([field]) => field !== "_stats" && differs(field)));
}

/** The fields to replace. What is stored may be in an older shape than a browser holds it, which is no difference. */
export function changesTo(type: string, parentUuid: string | null, wanted: Data, shown: Data): Data {
  const fields = Object.keys(differing(wanted, shown));
  if (fields.length === 0) return {};
  const whole = Object.entries(asBuilt(type, parentUuid, wanted));
  return differing(Object.fromEntries(whole.filter(([field]) => fields.includes(field))), shown);
}

export const byId = (documents: readonly AnyDocument[]): Map<unknown, Data> =>
  new Map(documents.map((document) => document.toObject()).map((data) => [data._id, data]));

/** Resolves to whether any changed. `embedded` is a field that is left as it is in those that are shown already. */
export async function applyListLocally(
  type: string,
  parentUuid: string | null,
  documents: readonly AnyDocument[],
  wanted: readonly Data[],
  embedded = "",
): Promise<boolean> {
  const shown = byId(documents);
  const ids = new Set(wanted.map(({ _id }) => _id));
  const gone = [...shown.keys()].filter((id) => !ids.has(id)) as string[];
  const added = wanted.filter(({ _id }) => !shown.has(_id));
  const changed = wanted.flatMap((data) => {
    const { [embedded]: _, ...changes } = changesTo(type, parentUuid, data, shown.get(data._id) ?? data);
    return Object.keys(changes).length > 0 ? [{ ...changes, _id: data._id }] : [];
  });
  const author = anotherUserId();
  // All at once, so that no edit of the keeper's can come between them and be undone.
  await Promise.all([
    applyLocally(author, type, "delete", parentUuid, gone),
    applyLocally(author, type, "create", parentUuid, added),
    applyLocally(author, type, "update", parentUuid, changed, { diff: false, recursive: false }),
  ]);
  return gone.length + added.length + changed.length > 0;
}

/** An entry whose id is there already would be merged with the old one, so a list that changes is emptied first. */
export function emptyLists(document: AnyDocument, changes: Data, lists: readonly string[]): void {
  const emptied = lists.filter((field) => field in changes).map((field) => [field, []]);
  if (emptied.length > 0) document.updateSource(Object.fromEntries(emptied) as Data, { recursive: false });
}
