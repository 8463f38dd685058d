// Who can sign in, and what a keeper can do about it.
import type { KeeperReply } from "../../schemas/wire/messages.ts";
import type { CommandFor } from "../basics/command-routes.ts";
import type { Credential, Credentials } from "./credentials.ts";
import { Gate } from "./gate.ts";
import type { Pairing } from "./pairing.ts";
import { Vouching } from "./vouching.ts";

interface NamedPlayer {
  readonly id: string;
  readonly name: string;
}

/** Always in the world of the keeper's own credential. */
export interface KeepersAccess {
  /** Throws a Refusal. */
  manage(command: CommandFor<"access">): Partial<KeeperReply>;
  issueCredential(player: NamedPlayer): string;
  vouch(challenge: string, player: NamedPlayer): void;
}

export class Access {
  readonly gate: Gate;
  readonly vouching = new Vouching();

  constructor(
    readonly credentials: Credentials,
    readonly pairing: Pairing,
  ) {
    this.gate = new Gate(credentials, pairing);
    credentials.on("ended", (ended) => {
      // That keeper may have asked for it.
      for (const { world, principal } of ended) if (principal.role === "keeper") pairing.withdrawInvitation(world);
    });
  }

  forKeeper(asker: Credential): KeepersAccess {
    const { world } = asker;
    const issue = ({ id, name }: NamedPlayer, origin?: string): string =>
      this.credentials.issue({ world, principal: { role: "player", player: id } }, { origin, label: name });
    return {
      manage: (command) => this.manage(command, asker),
      issueCredential: issue,
      vouch: (challenge, player) => this.vouching.vouch(world, challenge, player.id, (origin) => issue(player, origin)),
    };
  }

  private manage(command: CommandFor<"access">, asker: Credential): Partial<KeeperReply> {
    switch (command.kind) {
      case "InviteKeeper":
        return { pairingCode: this.pairing.invitationTo(asker.world) };
      case "RevokeCredential":
        this.credentials.revoke(command.id, asker.world);
        return {};
      case "ListCredentials": {
        const credentials = this.credentials.list(asker.world).map(({ id, principal, label, origin, usedAt }) => {
          const player = principal.role === "keeper" ? undefined : principal.player;
          return { id, player, label, origin, usedAt, isYours: id === asker.id };
        });
        return { access: { credentials } };
      }
    }
  }
}
