/** An append-only sequence. `append` returns once the entry is durable, or throws having stored nothing. */
export interface Log<Entry> {
  /** `from` counts entries from 0. */
  read(from?: number): Iterable<Entry>;
  /** For a reader that goes an entry at a time, in either direction. */
  at(index: number): Entry | undefined;
  append(entry: Entry): void;
  /** The last entry, read back from the store. */
  last(): Entry | undefined;
}

export interface Table<Value> {
  get(key: string): Value | undefined;
  /** Durable on return. */
  set(key: string, value: Value): void;
  delete(key: string): void;
  entries(): Iterable<[string, Value]>;
}

/** For a rehearsal, which nothing reads back. */
export const forgetfulLog = <Entry>(): Log<Entry> => ({
  read: () => [],
  at: () => undefined,
  append() {},
  last: () => undefined,
});
