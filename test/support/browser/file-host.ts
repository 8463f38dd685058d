// A Foundry host as the encrypted copies meet it: its files, and the two notes in its database.

const FOLDER = "worlds/test";
const ELSEWHERE = "https://assets.invalid";

function memoryNotes() {
  const notes = {
    held: {},
    writes: 0,
    read: () => notes.held,
    async write(held) {
      notes.held = structuredClone(held);
      notes.writes++;
    },
  };
  return notes;
}

/** Where an upload is stored, and the address that the host gives it. */
const ADDRESSES = {
  "in the world": (name) => `${FOLDER}/${name}`,
  elsewhere: (name) => `${ELSEWHERE}/${FOLDER}/${name}`,
  "elsewhere, with a version": (name, count) => `${ELSEWHERE}/${FOLDER}/${name}?v=${count}`,
  "at a new address each time": (name, count) => `${ELSEWHERE}/${count}`,
};

export const PLACES = Object.keys(ADDRESSES);

const withoutQuery = (address) => address.split("?")[0];

export class FileHost {
  /** Texts by address. */
  stored = new Map();
  /** The name of each upload so far. */
  uploads = [];
  addresses = memoryNotes();
  behind = memoryNotes();
  /** Gets "upload" and a name, "download" and an address, "list" or "note". True answers with a 502. */
  fails = (_call, _subject) => false;
  /** Gets a name. True stores half of the upload, and then fails. */
  cuts = (_name) => false;
  /** While it is a Map, a cache that nothing gets past keeps each address's first answer in it. */
  cache = null;

  constructor(place = "in the world") {
    this.place = place;
  }

  /** One browser, whose storage outlives its tabs. */
  browser() {
    const here = memoryNotes();
    return { tab: () => this.tab(here) };
  }

  /** `files` and `behind` are for `Copies`, `findCopy` and `behindAt`. After `close`, no call arrives or returns. */
  tab(here = memoryNotes()) {
    let isClosed = false;
    const call = async (kind, subject, work) => {
      if (isClosed) return new Promise(() => undefined);
      if (this.fails(kind, subject)) throw new Error("502 Bad Gateway");
      return work();
    };
    const inDatabase = (notes) => ({ read: notes.read, write: (held) => call("note", "", () => notes.write(held)) });
    return {
      files: {
        folder: FOLDER,
        upload: (name, text) => call("upload", name, () => this.store(name, text)),
        download: (address) => call("download", address, () => this.serve(withoutQuery(address))),
        list: () => call("list", "", () => [...this.stored.keys()]),
        addresses: inDatabase(this.addresses),
      },
      behind: { here, shared: inDatabase(this.behind) },
      close: () => void (isClosed = true),
    };
  }

  store(name, text) {
    const address = ADDRESSES[this.place](name, this.uploads.push(name));
    const isCut = this.cuts(name);
    this.stored.set(withoutQuery(address), isCut ? text.slice(0, text.length / 2) : text);
    if (isCut) throw new Error("the upload was cut short");
    return address;
  }

  serve(address) {
    const text = this.stored.get(address) ?? null;
    if (this.cache?.has(address) === false) this.cache.set(address, text);
    return this.cache ? this.cache.get(address) : text;
  }
}
