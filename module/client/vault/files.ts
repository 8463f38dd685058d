// The world's files, on a host that may keep uploads at an address of its own.

/** A small table that outlives the tab. */
export interface Notes<Value> {
  read(): Readonly<Record<string, Value>>;
  write(notes: Record<string, Value>): Promise<void>;
}

/** Each call rejects if the host does not answer, or answers with an error. */
export interface Files {
  /** The address of the world's folder. */
  readonly folder: string;
  /** Into the world's folder, as far as Foundry knows. Resolves to the address that the host gives the file. */
  upload(name: string, text: string): Promise<string>;
  /** Past any cache. Null only if the host says that there is no such file. */
  download(address: string): Promise<string | null>;
  /** The addresses of the files that were uploaded to the world's folder. */
  list(): Promise<readonly string[]>;
  /** By name, where uploads went that are not in the world's folder. In Foundry's database, for every browser. */
  readonly addresses: Notes<string>;
}

export interface Downloads {
  readonly texts: readonly string[];
  /** Some address could not be read, so there may be more. */
  readonly isPartial: boolean;
}

async function downloadAll(files: Files, addresses: readonly string[]): Promise<Downloads> {
  const answers = await Promise.allSettled([...new Set(addresses)].map((address) => files.download(address)));
  return {
    texts: answers.flatMap((answer) => (answer.status === "fulfilled" ? (answer.value ?? []) : [])),
    isPartial: answers.some(({ status }) => status === "rejected"),
  };
}

/** What is stored under a name. A world that has changed hosts may have it in two places. */
export async function readFile(files: Files, name: string): Promise<Downloads> {
  const [inFolder, noted] = [`${files.folder}/${name}`, files.addresses.read()[name]];
  const known = await downloadAll(files, [noted ?? inFolder, inFolder]);
  if (noted !== undefined || known.texts.length > 0 || known.isPartial) return known;
  // Keyhole 0.1.0 noted no addresses, and a tab may be closed between an upload and its note.
  const listed = await files.list().catch(() => null);
  if (listed === null) return { texts: [], isPartial: true };
  const matching = listed.filter((address) => address.split("?")[0]!.endsWith(`/${name}`));
  return downloadAll(files, matching);
}

/** Whether `readFile` now finds it, by the judgement of `isIt`. */
export async function writeFile(
  files: Files,
  name: string,
  text: string,
  isIt: (found: string) => boolean,
): Promise<boolean> {
  const address = await files.upload(name, text);
  const noted = files.addresses.read()[name];
  if (address !== (noted ?? `${files.folder}/${name}`)) {
    // Some hosts add a version to each address. A note is sent to every player, so one that still serves is kept.
    const stillServes = noted !== undefined && (await downloadAll(files, [noted])).texts.some(isIt);
    if (!stillServes) await files.addresses.write({ ...files.addresses.read(), [name]: address });
  }
  return (await readFile(files, name)).texts.some(isIt);
}
