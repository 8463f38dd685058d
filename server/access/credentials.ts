import { sha256 } from "@noble/hashes/sha2.js";
import { randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { base64urlnopad, hex } from "@scure/base";
import { EventEmitter } from "eventemitter3";
import { limits } from "../../schemas/limits/quantities.ts";
import { quoted, Refusal } from "../basics/refusal.ts";
import type { Clock } from "../ports/clock.ts";
import type { Table } from "../ports/event-log.ts";
import type { Principal } from "./principal.ts";

/** A use is written down no more often than this. */
const USE_PRECISION_MS = 3_600_000;
const ID_BYTES = 6;
const LABEL_LENGTH = 100;

export interface Grant {
  readonly world: string;
  readonly principal: Principal;
}

export interface StoredCredential extends Grant {
  /** For people to know it by. */
  readonly label: string;
  /** Of the page that it was given to, if it was given to one. */
  readonly origin?: string;
  readonly usedAt: number;
}

export interface Credential extends StoredCredential {
  readonly hash: string;
  /** Safe to show and to log. */
  readonly id: string;
}

/** The ids of revoked credentials, kept apart from the table so that restoring an older one brings none back. */
export interface Revocations {
  has(id: string): boolean;
  /** They hold from now on, even if it throws. */
  add(ids: readonly string[]): void;
  /** Those that another process has added. */
  readNew(): string[];
}

// A credential is 256 random bits, so a plain hash is enough to make a copy of the store useless for signing in.
const hashOf = (secret: string): string => base64urlnopad.encode(sha256(utf8ToBytes(secret)));

const named = (hash: string, stored: StoredCredential): Credential => ({
  ...stored,
  hash,
  id: hex.encode(base64urlnopad.decode(hash).subarray(0, ID_BYTES)),
});

/** The same for all of one player's credentials, and for all of one world's keepers'. */
export const holderOf = ({ world, principal }: Grant): string =>
  principal.role === "player" ? `${world} ${principal.player}` : world;

const isPlayers = ({ principal }: Grant): boolean => principal.role === "player";

/** Emits `ended` with those that have been revoked or pushed out. */
export class Credentials extends EventEmitter<{ ended: [Credential[]] }> {
  /** Whether the store may still have rows that are revoked. */
  private isSweepDue = true;

  constructor(
    private readonly table: Table<StoredCredential>,
    private readonly revocations: Revocations,
    private readonly clock: Clock,
  ) {
    super();
  }

  private stored(): Credential[] {
    return Array.from(this.table.entries(), ([hash, stored]) => named(hash, stored));
  }

  /** The last used comes first. */
  list(world?: string): Credential[] {
    return this.stored()
      .filter((each) => (world === undefined || each.world === world) && !this.revocations.has(each.id))
      .sort((one, other) => other.usedAt - one.usedAt);
  }

  issue(grant: Grant, { origin, label = "" }: { origin?: string; label?: string } = {}): string {
    const held = this.list(grant.world);
    const own = held.filter((each) => holderOf(each) === holderOf(grant)).slice(limits.credentialsMax.value - 1);
    const others = isPlayers(grant) ? held.filter((each) => isPlayers(each) && !own.includes(each)) : [];
    const surplus = [...own, ...others.slice(limits.worldCredentialsMax.value - 1)];

    const secret = base64urlnopad.encode(randomBytes(32));
    this.table.set(hashOf(secret), { ...grant, origin, label: label.slice(0, LABEL_LENGTH), usedAt: this.clock.now() });
    for (const { hash } of [...surplus, ...this.stored().filter(({ id }) => this.revocations.has(id))])
      this.table.delete(hash);
    if (surplus.length > 0) this.emit("ended", surplus);
    return secret;
  }

  find(secret: string): Credential | undefined {
    const hash = hashOf(secret);
    const stored = this.table.get(hash);
    const credential = stored && named(hash, stored);
    return credential && !this.revocations.has(credential.id) ? credential : undefined;
  }

  noteUse({ hash, usedAt }: Credential): void {
    if (this.clock.now() - usedAt < USE_PRECISION_MS) return;
    try {
      this.table.set(hash, { ...this.table.get(hash)!, usedAt: this.clock.now() });
    } catch {
      // A full disk must not keep out the keeper, who is told of it once signed in.
    }
  }

  /** With `world`, only one of that world's. Returns all that it has ended. */
  revoke(id: string, world?: string): Credential[] {
    const target = this.list(world).find((each) => each.id === id);
    if (target === undefined) throw new Refusal(`there is no credential ${quoted(id)}`);
    // A keeper can make a credential for any player. The players' own browsers sign in again by themselves.
    const ended = [target, ...(isPlayers(target) ? [] : this.list(target.world).filter(isPlayers))];
    this.isSweepDue = true;
    try {
      this.revocations.add(ended.map((each) => each.id));
    } finally {
      this.emit("ended", ended);
    }
    return ended;
  }

  /** Takes in what the command line has revoked. Revoked rows are deleted, so that to lose the file revives none. */
  refresh(): void {
    const ids = new Set(this.revocations.readNew());
    if (ids.size === 0 && !this.isSweepDue) return;
    this.isSweepDue = false;
    const revoked = this.stored().filter(({ id }) => this.revocations.has(id));
    const ended = revoked.filter(({ id }) => ids.has(id));
    if (ended.length > 0) this.emit("ended", ended);
    try {
      for (const { hash } of revoked) this.table.delete(hash);
    } catch {
      // On a full disk. The file still keeps them out, and the next credential or start deletes them.
    }
  }
}
