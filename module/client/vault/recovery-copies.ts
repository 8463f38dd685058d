// Keeps each protected scene's encrypted copy up to date with the vault, and knows which are not.
import PQueue from "p-queue";
import type { Copy } from "../../../schemas/foundry-data/sealed-copy.ts";
import type { StoredDocument } from "../../../schemas/wire/messages.ts";
import {
  CopyFailure,
  keptNameOf,
  namesLacking,
  newestOf,
  noteBehind,
  noteUpToDate,
  readSlots,
  writeCopy,
  type BehindNotes,
  type Slot,
} from "./copy-files.ts";
import { isAheadOf, type VaultSnapshot } from "./differences.ts";
import type { Files } from "./files.ts";
import type { VaultReplica } from "./vault-replica.ts";

/** One edit comes as several changes, and this gathers them. */
const GATHER_MS = 300;
/** After an upload the next waits this long, so that a walk or a row of walls makes few. */
const PAUSE_MS = 5000;
/** The pause doubles up to this while uploads fail, since Foundry shows the keeper each refusal. */
const PAUSE_MAX_MS = 60_000;

export interface CopiesContext {
  readonly files: Files;
  readonly behind: BehindNotes;
  /** The protection id in the flags of Foundry's scene. */
  protectionIdOn(sceneId: string): string | undefined;
  /** Whether Foundry has an actor, and a player owns it. */
  readonly isPlayers: (actorId: string) => boolean;
  /** Something that the keeper is shown may have changed. */
  onChange(): void;
}

/** A copy that is not known to be up to date. */
interface Due {
  /** It is known to lack something. Otherwise it has only to be looked at. */
  isBehind: boolean;
  /** There has been a change since the last try took its snapshot. */
  hasNews: boolean;
  /** When the copy that the host has was saved, as far as is known. */
  savedAt: number;
  failure?: CopyFailure;
  /** It holds what the vault has lost, so it waits for the keeper. */
  ahead?: Copy;
}

export class RecoveryCopies {
  private readonly due = new Map<string, Due>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private refreshes = 0;
  private pause = PAUSE_MS;
  private pausedUntil = 0;
  private lastTime = 0;
  private readonly queue = new PQueue({ concurrency: 1 });

  constructor(
    private readonly replica: VaultReplica,
    private readonly context: CopiesContext,
  ) {}

  /** The protections whose copies lack something that the vault has. */
  get behind(): string[] {
    return [...this.due]
      .filter(([id, { isBehind, ahead }]) => isBehind && !ahead && this.isMaintained(id))
      .map(([id]) => id);
  }

  failureOf(protection: string): CopyFailure | undefined {
    return this.due.get(protection)?.failure;
  }

  /** A copy that holds what the vault has lost, as after the server's data was put back from a backup. */
  aheadOf(protection: string): Copy | undefined {
    return this.due.get(protection)?.ahead;
  }

  /** As the replica tells it. A scene that was read whole, as at each connection, is compared with its copy at once. */
  noteChange(protection: string, keys: readonly string[] | null): void {
    const due = this.due.get(protection) ?? { isBehind: false, hasNews: false, savedAt: 0 };
    this.due.set(protection, due);
    if (keys === null || due.ahead) this.endPause();
    if (keys !== null && this.isMaintained(protection) && !(due.hasNews && due.isBehind))
      this.markBehind(protection, due, this.now());
    due.hasNews = true;
    this.schedule();
  }

  /** Tells other browsers which copies are behind, since this one may be about to close. */
  shareBehind(): void {
    noteBehind(this.context.behind.shared, this.behind, this.now());
  }

  /** Tries each copy that is due, now. What fails is tried again later. */
  async refresh(): Promise<void> {
    this.endPause();
    this.refreshes++;
    await this.inTurn(async () => {
      for (const [protection, due] of this.due) {
        await this.update(protection, due).catch((error: Error) => {
          due.failure = error instanceof CopyFailure ? error : new CopyFailure("not-written");
        });
      }
      this.afterFailures();
    });
    this.refreshes--;
    this.schedule();
  }

  /** For a transfer. With `mayReplace`, a copy that is ahead of the vault is kept under another name and replaced. */
  save(protection: string, documents: readonly StoredDocument[], mayReplace: boolean): Promise<void> {
    return this.inTurn(async () => {
      const { files } = this.context;
      const slots = await this.read(protection);
      const snapshot = this.replica.snapshotFrom(protection, documents);
      const ahead = this.aheadIn(slots, snapshot);
      if (ahead && !mayReplace) throw new CopyFailure("ahead");
      if (ahead) await writeCopy(files, [keptNameOf(ahead)], ahead, this.key);
      const copy = this.copyOf(protection, snapshot);
      await writeCopy(files, namesLacking(slots, copy), copy, this.key);
      delete this.due.get(protection)?.ahead;
    });
  }

  private get key(): string {
    return this.replica.overview!.recoveryKey;
  }

  /** Transfers write their own copies, and a scene that is in dispute keeps the one that it has. */
  private isMaintained(protection: string): boolean {
    const summary = this.replica.active.find(({ id }) => id === protection);
    return (
      summary?.phase === "protected" && !summary.isScratch && this.context.protectionIdOn(summary.scene) === protection
    );
  }

  /** Later than any time so far. The latest copy is the one that is recovered, and another browser's clock may be fast. */
  private now(): number {
    return (this.lastTime = Math.max(Date.now(), this.lastTime + 1));
  }

  private copyOf(protection: string, { revision, documents }: VaultSnapshot): Copy {
    return { protection, revision, savedAt: this.now(), documents: [...documents] };
  }

  private aheadIn(slots: readonly Slot[], vault: VaultSnapshot): Copy | undefined {
    const newest = newestOf(slots.map(({ copy }) => copy));
    return newest && isAheadOf(vault, newest, this.context.isPlayers) ? newest : undefined;
  }

  private markBehind(protection: string, due: Due, time: number): void {
    due.isBehind = true;
    noteBehind(this.context.behind.here, [protection], time);
    this.context.onChange();
  }

  private endPause(): void {
    clearTimeout(this.timer);
    [this.timer, this.pausedUntil] = [undefined, 0];
  }

  private schedule(): void {
    if (this.due.size === 0 || this.refreshes > 0) return;
    this.timer ??= setTimeout(() => void this.refresh(), Math.max(GATHER_MS, this.pausedUntil - Date.now()));
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    return this.queue.add(() => task().finally(() => this.context.onChange()));
  }

  /** Nothing is written over a file that could not be read, since it may be ahead of the vault. */
  private async read(protection: string): Promise<Slot[]> {
    // Foundry gives no way to delete a file, so every self-check uses the same two.
    const isScratch = this.replica.active.some(({ id, isScratch }) => id === protection && isScratch);
    const slots = await readSlots(this.context.files, protection, [this.key], isScratch ? "check" : protection);
    if (slots.some(({ isPartial }) => isPartial)) throw new CopyFailure("unreadable");
    this.lastTime = Math.max(this.lastTime, ...slots.map(({ copy }) => copy?.savedAt ?? 0));
    return slots;
  }

  private async update(protection: string, due: Due): Promise<void> {
    if (!this.replica.active.some(({ id }) => id === protection)) return void this.due.delete(protection);
    // It stays due, since a transfer may be given up.
    if (!this.isMaintained(protection)) {
      [due.failure, due.ahead, this.pausedUntil] = [undefined, undefined, Date.now() + PAUSE_MS];
      return;
    }
    const slots = await this.read(protection);
    if (!this.isMaintained(protection)) return;
    const snapshot = this.replica.snapshotOf(protection);
    due.savedAt = newestOf(slots.map(({ copy }) => copy))?.savedAt ?? 0;
    due.ahead = snapshot && this.aheadIn(slots, snapshot);
    if (snapshot === undefined || due.ahead) {
      // This tab may only be lagging, or the keeper may choose in another.
      [due.failure, this.pausedUntil] = [undefined, Date.now() + PAUSE_MS];
      return;
    }
    const copy = this.copyOf(protection, snapshot);
    const names = namesLacking(slots, copy);
    [due.hasNews, due.isBehind] = [false, false];
    if (names.length === slots.length) this.markBehind(protection, due, copy.savedAt);
    await writeCopy(this.context.files, names, copy, this.key);
    if (names.length > 0) this.pausedUntil = Date.now() + PAUSE_MS;
    [due.failure, due.savedAt] = [undefined, copy.savedAt];
    if (due.hasNews) return;
    this.due.delete(protection);
    noteUpToDate(this.context.behind, protection);
  }

  /** Other browsers are told once for each copy that stays behind, and not at each change or try. */
  private afterFailures(): void {
    const failed = [...this.due].filter(([, { failure }]) => failure);
    const { shared } = this.context.behind;
    const untold = failed.filter(([id, { isBehind, savedAt }]) => isBehind && (shared.read()[id] ?? 0) <= savedAt);
    const ids = untold.map(([id]) => id);
    noteBehind(shared, ids, this.now());
    if (failed.length > 0) this.pausedUntil = Date.now() + this.pause;
    this.pause = failed.length > 0 ? Math.min(2 * this.pause, PAUSE_MAX_MS) : PAUSE_MS;
  }
}
