import PQueue from "p-queue";
import {
  ACTORS,
  isActive,
  isActorKey,
  keyOf,
  partsOf,
  patchesOf,
  SCENE_KEY,
  type Data,
} from "../../../schemas/foundry-data/documents.ts";
import type {
  Edit,
  KeeperCommand,
  KeeperReply,
  Placements,
  ProtectionSummary,
  StoredDocument,
  VaultOverview,
} from "../../../schemas/wire/messages.ts";
import { Undelivered } from "../connection/link.ts";
import { snapshotOf, type Head, type VaultSnapshot } from "./differences.ts";

export type Command = (command: KeeperCommand) => Promise<KeeperReply>;

export interface UnsavedEdit extends Edit {
  readonly protection: string;
}

export interface VaultReplicaListener {
  /** These documents may have changed. Null is all of a scene's. */
  onChange(protection: ProtectionSummary, keys: readonly string[] | null): void;
  onRefused(reason: string): void;
  /** For keeping them through a closed tab. */
  onUnsaved(edits: readonly UnsavedEdit[]): void;
  /** The unsaved edits did not get through, and will be sent again. `undeliveredBy` says why. */
  onUndelivered(): void;
}

/** Nothing announces that a disk has room again. */
const RETRY_MS = 2000;

const parse = (json: string | undefined): Data | null => (json === undefined ? null : (JSON.parse(json) as Data));

export const headsIn = (documents: readonly StoredDocument[]): [string, Head][] =>
  documents.filter(({ isKept }) => !isKept).map(({ key, revision, json }) => [key, { revision, data: parse(json) }]);

/** Actors are shared between scenes; everything else belongs to one. */
const slotOf = (protection: string, key: string): string => (isActorKey(key) ? key : `${protection} ${key}`);

/** A keeper's working copy of the vault: what is stored, where play has moved it, and the edits that are on their way. */
export class VaultReplica {
  overview: VaultOverview | null = null;
  /** Why the unsaved edits did not get through at their last try. */
  undeliveredBy: string | null = null;
  private readonly scenes = new Map<string, Map<string, Head>>();
  private readonly actors = new Map<string, Head>();
  private readonly loaded = new Map<string, ProtectionSummary>();
  private readonly patches = new Map<string, Map<string, Data>>();
  private readonly unsaved = new Map<string, UnsavedEdit>();
  /** The revision of each document that the keeper is looking at, which is the one that an edit is made on. */
  private readonly shown = new Map<string, number>();
  private readonly queue = new PQueue({ concurrency: 1 });
  private retryTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly command: Command,
    private readonly listener: VaultReplicaListener,
  ) {}

  get unsavedCount(): number {
    return this.unsaved.size;
  }

  get active(): ProtectionSummary[] {
    return this.overview?.protections.filter(({ phase }) => isActive(phase)) ?? [];
  }

  isLoaded(protection: string): boolean {
    return this.scenes.has(protection);
  }

  isShown(protection: string): boolean {
    return this.shown.has(slotOf(protection, SCENE_KEY));
  }

  /** Says that a document is now being shown as the replica has it. */
  markShown(protection: string, key: string): void {
    this.shown.set(slotOf(protection, key), this.tableOf(protection, key)?.get(key)?.revision ?? 0);
  }

  /** Resolves once all that was known to have changed has been read, and all edits so far have been answered. */
  settled(): Promise<void> {
    return this.queue.onIdle();
  }

  /** The server may be a restored one, with other revisions, so everything is read again. */
  reconnected(): void {
    for (const [id, summary] of this.loaded) this.loaded.set(id, { ...summary, revision: -1 });
  }

  showOverview(overview: VaultOverview): void {
    this.overview = overview;
    this.enqueue(() => this.catchUp());
  }

  showPlacements(placements: Placements): void {
    const [before, after] = [this.patches.get(placements.stage), patchesOf(placements)];
    this.patches.set(placements.stage, after);
    const keys = [...new Set([...(before?.keys() ?? []), ...after.keys()])];
    const changed = keys.filter((key) => JSON.stringify(before?.get(key)) !== JSON.stringify(after.get(key)));
    if (changed.length > 0) this.tell(placements.stage, changed);
  }

  /** Without the edits that are on their way. Undefined until the scene has been read on this connection. */
  snapshotOf(protection: string): VaultSnapshot | undefined {
    const summary = this.loaded.get(protection);
    if (summary === undefined || summary.revision < 0) return undefined;
    const actors = [...this.actors].filter(([key]) => summary.actors.includes(partsOf(key).id));
    const heads = [...this.scenes.get(protection)!, ...actors];
    return snapshotOf(heads, summary.revision, (key) => this.patchAt(protection, key));
  }

  /** Of documents that a transfer has read, unless the scene has been edited since. */
  snapshotFrom(protection: string, documents: readonly StoredDocument[]): VaultSnapshot {
    const heads = headsIn(documents);
    const revision = heads.reduce((newest, [, head]) => Math.max(newest, head.revision), 0);
    const own = this.snapshotOf(protection);
    return own && own.revision > revision ? own : snapshotOf(heads, revision, (key) => this.patchAt(protection, key));
  }

  patchAt(protection: string, key: string): Data | undefined {
    return this.patches.get(protection)?.get(key);
  }

  documentAt(protection: string, key: string): Data | null {
    const edit = this.unsaved.get(slotOf(protection, key));
    const data = edit ? parse(edit.json) : (this.tableOf(protection, key)?.get(key)?.data ?? null);
    return data && (edit?.placed ? data : { ...data, ...this.patchAt(protection, key) });
  }

  documentsOf(protection: string): Map<string, Data> {
    const actors = this.overview?.protections.find(({ id }) => id === protection)?.actors ?? [];
    const unsaved = [...this.unsaved.values()].filter((edit) => edit.protection === protection).map(({ key }) => key);
    const keys = [...(this.scenes.get(protection)?.keys() ?? []), ...actors.map((id) => keyOf(ACTORS, id)), ...unsaved];
    const entries = keys.map((key) => [key, this.documentAt(protection, key)] as const);
    return new Map(entries.filter((entry): entry is [string, Data] => entry[1] !== null));
  }

  write(protection: string, key: string, data: Data | null, placed: boolean): void {
    const earlier = this.unsaved.get(slotOf(protection, key));
    const base = earlier?.base ?? this.shown.get(slotOf(protection, key)) ?? 0;
    const json = data === null ? undefined : JSON.stringify(data);
    this.save([{ protection, key, json, base, placed: placed || (earlier?.placed ?? false) }]);
  }

  /** Each edit names the revision that it was made on, so one from before a closed tab cannot overwrite a later one. */
  save(edits: readonly UnsavedEdit[]): void {
    for (const edit of edits) this.unsaved.set(slotOf(edit.protection, edit.key), edit);
    this.enqueue(() => this.flush());
    this.listener.onUnsaved([...this.unsaved.values()]);
  }

  isUnsaved({ protection, key }: UnsavedEdit): boolean {
    return this.unsaved.has(slotOf(protection, key));
  }

  private tell(protection: string, keys: readonly string[] | null): void {
    const summary = this.loaded.get(protection);
    if (summary) this.listener.onChange(summary, keys);
  }

  private tableOf(protection: string, key: string): Map<string, Head> | undefined {
    return isActorKey(key) ? this.actors : this.scenes.get(protection);
  }

  private hold(protection: string, key: string, head: Head): void {
    const table = this.tableOf(protection, key);
    // As in the vault, one that comes back goes last.
    if (table?.get(key)?.data === null) table.delete(key);
    table?.set(key, head);
  }

  private enqueue(task: () => Promise<void>): void {
    void this.queue.add(async () => {
      // A task that began at once would send the first of several edits alone, and call the listener within its caller.
      await Promise.resolve();
      await task().catch((error: Error) => {
        // What could not be read is read on connecting again.
        if (!(error instanceof Undelivered)) this.listener.onRefused(error.message);
      });
    });
  }

  private async catchUp(): Promise<void> {
    for (const [id, summary] of this.loaded) {
      if (this.active.some((protection) => protection.id === id)) continue;
      for (const table of [this.scenes, this.loaded, this.patches]) table.delete(id);
      this.shown.delete(slotOf(id, SCENE_KEY));
      this.listener.onChange(summary, null);
    }
    for (const summary of this.active) {
      const { id } = summary;
      const before = this.loaded.get(id);
      const isWhole =
        before?.phase !== summary.phase || before.revision < 0 || before.actors.join() !== summary.actors.join();
      if (!isWhole && before.revision === summary.revision) continue;
      const since = isWhole ? 0 : before.revision;
      const { documents } = await this.command({ kind: "ReadDocuments", protection: id, since });
      if (isWhole) this.scenes.set(id, new Map());
      const heads = headsIn(documents);
      for (const [key, head] of heads) this.hold(id, key, head);
      this.loaded.set(id, summary);
      this.tell(id, isWhole ? null : heads.map(([key]) => key));
    }
  }

  private retryLater(reason: string): void {
    this.undeliveredBy = reason;
    clearTimeout(this.retryTimer);
    this.retryTimer = setTimeout(() => this.enqueue(() => this.flush()), RETRY_MS);
    this.listener.onUndelivered();
  }

  private async flush(): Promise<void> {
    for (const protection of new Set([...this.unsaved.values()].map((edit) => edit.protection))) {
      const edits = [...this.unsaved.values()].filter((edit) => edit.protection === protection);
      await this.send(protection, edits);
    }
  }

  private async send(protection: string, edits: readonly UnsavedEdit[]): Promise<void> {
    let revisions: readonly number[] = [];
    try {
      ({ revisions } = await this.command({ kind: "WriteDocuments", protection, edits }));
    } catch (error) {
      if (error instanceof Undelivered) return this.retryLater(error.message);
      // One bad document must not take the others with it.
      if (edits.length > 1) {
        const half = edits.length >> 1;
        await this.send(protection, edits.slice(0, half));
        return this.send(protection, edits.slice(half));
      }
      this.listener.onRefused((error as Error).message);
    }
    this.undeliveredBy = null;
    edits.forEach((edit, index) => {
      const revision = revisions[index] ?? 0;
      if (revision > 0) this.hold(protection, edit.key, { revision, data: parse(edit.json) });
      const slot = slotOf(protection, edit.key);
      if (revision > 0) this.shown.set(slot, revision);
      const latest = this.unsaved.get(slot)!;
      if (latest === edit) this.unsaved.delete(slot);
      else if (revision > 0) this.unsaved.set(slot, { ...latest, base: revision });
    });
    this.listener.onUnsaved([...this.unsaved.values()]);
    // What was refused or conflicted goes back to the version in force.
    const keys = edits.map(({ key }) => key);
    this.tell(protection, keys);
  }
}
