import { equalBytes, randomBytes, utf8ToBytes } from "@noble/ciphers/utils.js";
import { limits } from "../../schemas/limits/quantities.ts";
import { because } from "../../schemas/wire/reasons.ts";
import { Refusal } from "../basics/refusal.ts";
import type { Clock } from "../ports/clock.ts";
import { RateLimit } from "./rate-limit.ts";

/** Crockford's base 32, which leaves out the letters that people mistake for digits. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/** Quick to type, and safe because tries are counted. */
const SHORT = 12;
/** 100 bits cannot be guessed at any rate. Such a code is never held back, so guessers cannot lock a keeper out. */
const LONG = 20;

const newCode = (length: number): string =>
  Array.from(randomBytes(length), (byte) => ALPHABET[byte % ALPHABET.length]).join("");

const grouped = (code: string): string => code.match(/.{4}/g)!.join("-");

const asPrinted = (typed: string): string =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{Dash}]/gu, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");

/** In constant time. */
const matches = (typed: string, code: string | undefined): boolean =>
  code !== undefined && equalBytes(utf8ToBytes(asPrinted(typed)), utf8ToBytes(code));

/** What the person who runs the server is told, and nobody else. */
export type PairingNews =
  | { readonly kind: "next" | "guessing"; readonly code: string }
  | { readonly kind: "invitation"; readonly code: string; readonly world: string };

/**
 * The printed code makes a new world. It does not open one that exists, since it may be handed to any keeper on a shared
 * server, and every player knows their world's id. That takes an invitation. Each code works once, and ends with the process.
 */
export class Pairing {
  private short = newCode(SHORT);
  /** Stands in for the short code, once someone has used up the tries. */
  private long: string | undefined;
  private readonly invitations = new Map<string, { code: string; until: number }>();
  private readonly tries = new RateLimit(limits.pairingTries.value, limits.pairingTriesInAll.value);

  constructor(
    /** The id under which a world exists. Ids that differ only in case would share a folder on Windows. */
    private readonly existing: (world: string) => string | undefined,
    private readonly tell: (news: PairingNews) => void,
    private readonly clock: Clock,
  ) {}

  get code(): string {
    return grouped(this.short);
  }

  private invitation(world: string): string | undefined {
    const invitation = this.invitations.get(world);
    return invitation && this.clock.now() < invitation.until ? invitation.code : undefined;
  }

  invitationTo(world: string): string {
    const code = this.invitation(world) ?? newCode(LONG);
    this.invitations.set(world, { code, until: this.clock.now() + limits.invitationLife.value * 60_000 });
    return grouped(code);
  }

  withdrawInvitation(world: string): void {
    this.invitations.delete(world);
  }

  /** Spends the code on `issue`, unless that throws. Rejects with a Refusal. */
  async redeem<Issued>(typed: string, world: string, address: string, issue: () => Issued): Promise<Issued> {
    if (matches(typed, this.invitation(world))) {
      const issued = issue();
      this.withdrawInvitation(world);
      return issued;
    }
    if (!matches(typed, this.long)) {
      if ((await this.tries.take(address)) > 0) {
        if (this.long === undefined) this.tell({ kind: "guessing", code: grouped((this.long = newCode(LONG))) });
        throw new Refusal(because("tooManyTries"));
      }
      if (!matches(typed, this.short)) throw new Refusal(because("wrongCode"));
    }
    const existing = this.existing(world);
    if (existing === world) {
      this.tell({ kind: "invitation", world, code: this.invitationTo(world) });
      throw new Refusal(because("pairedBefore"));
    }
    if (existing !== undefined) throw new Refusal(because("similarWorld"));
    const issued = issue();
    [this.short, this.long] = [newCode(SHORT), undefined];
    this.tell({ kind: "next", code: this.code });
    return issued;
  }
}
