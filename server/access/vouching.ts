// Foundry gives no proof of who a browser is. But its server tells a keeper's browser who sent a module message, so a
// connection that claims to be a player is given a challenge to send there, and the keeper's browser vouches for it.
import { randomBytes } from "@noble/hashes/utils.js";
import { base64urlnopad } from "@scure/base";

interface Claim {
  readonly world: string;
  readonly player: string;
  /** Of the page that made it. */
  readonly origin: string | undefined;
  admit(credential: string): void;
}

export class Vouching {
  private readonly claims = new Map<string, Claim>();

  /** The challenge is good for this one claim, until it is withdrawn. */
  challenge(claim: Claim): string {
    const challenge = base64urlnopad.encode(randomBytes(18));
    this.claims.set(challenge, claim);
    return challenge;
  }

  withdraw(challenge: string): void {
    this.claims.delete(challenge);
  }

  /** Everyone in Foundry sees a challenge. One that someone else repeats is ignored, and stays good for its owner. */
  vouch(world: string, challenge: string, sender: string, issue: (origin?: string) => string): void {
    const claim = this.claims.get(challenge);
    if (claim?.world !== world || claim.player !== sender) return;
    claim.admit(issue(claim.origin));
    this.claims.delete(challenge);
  }
}
