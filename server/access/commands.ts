// A keeper's commands about who can sign in. The world is always that of the keeper's own credential.
import type { KeeperCommand, KeeperReply } from "../../schemas/wire/messages.ts";
import type { Credential, Credentials } from "./credentials.ts";
import type { Pairing } from "./pairing.ts";

const KINDS = ["ListCredentials", "RevokeCredential", "InviteKeeper"] as const;

export type AccessCommand = Extract<KeeperCommand, { kind: (typeof KINDS)[number] }>;

export const isAccessCommand = (command: KeeperCommand): command is AccessCommand =>
  KINDS.some((kind) => kind === command.kind);

/** Throws a Refusal. */
export function manageAccess(
  command: AccessCommand,
  asker: Credential,
  credentials: Credentials,
  pairing: Pairing,
): Partial<KeeperReply> {
  switch (command.kind) {
    case "InviteKeeper":
      return { pairingCode: pairing.invitationTo(asker.world) };
    case "RevokeCredential":
      credentials.revoke(command.id, asker.world);
      return {};
    case "ListCredentials":
      return {
        access: {
          credentials: credentials.list(asker.world).map(({ id, principal, label, origin, usedAt }) => ({
            id,
            player: principal.role === "keeper" ? undefined : principal.player,
            label,
            origin,
            usedAt,
            isYours: id === asker.id,
          })),
        },
      };
  }
}
