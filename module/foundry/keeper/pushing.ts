// Brings this browser's documents to a wanted state, by writes that Foundry's server never sees.
import { fingerprint, type Data } from "../../../schemas/foundry-data/documents.ts";
import { built, type AnyDocument } from "../platform/documents.ts";
import { pushLocally } from "../platform/socket.ts";

/** Not this user if there is another: a browser does follow-up work for the writes that it takes to be its own. */
export const someoneElse = (): string => (game.users.find(({ id }) => id !== game.user.id) ?? game.user).id!;

export const differing = (wanted: Data, shown: Data): Data =>
  Object.fromEntries(
    Object.entries(wanted).filter(
      ([field, value]) => field !== "_stats" && fingerprint(value) !== fingerprint(shown[field]),
    ),
  );

/** The fields to replace. What is stored may be in an older shape than a browser holds it, which is no difference. */
export function changesTo(type: string, parentUuid: string | null, wanted: Data, shown: Data): Data {
  const fields = Object.keys(differing(wanted, shown));
  if (fields.length === 0) return {};
  const whole = Object.entries(built(type, parentUuid, wanted));
  return differing(Object.fromEntries(whole.filter(([field]) => fields.includes(field))), shown);
}

export const byId = (documents: readonly AnyDocument[]): Map<unknown, Data> =>
  new Map(documents.map((document) => document.toObject()).map((data) => [data._id, data]));

/** Resolves to whether any changed. `embedded` is a field that is left as it is in those that are shown already. */
export async function pushList(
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
  const author = someoneElse();
  // All at once, so that no edit of the keeper's can come between them and be undone.
  await Promise.all([
    pushLocally(author, type, "delete", parentUuid, gone),
    pushLocally(author, type, "create", parentUuid, added),
    pushLocally(author, type, "update", parentUuid, changed, { diff: false, recursive: false }),
  ]);
  return gone.length + added.length + changed.length > 0;
}
