import { Store } from "../../../../server/node/store/store.ts";

/** What `read` makes of a folder's store, which is closed again afterwards. */
export async function readStore(data, read) {
  const store = Store.open(data, true);
  try {
    return read(store);
  } finally {
    await store.close();
  }
}

/** For each world, the entries of its vault and then those of its room. */
export const entriesIn = (data, ...worlds) =>
  readStore(data, (store) =>
    worlds.flatMap((world) => ["vaults", "logs"].map((name) => [...store.log(name, world).read()])),
  );
