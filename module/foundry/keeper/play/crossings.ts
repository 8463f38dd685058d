// A teleport between a protected scene and an open one. Only a keeper's browser holds both, so it moves the token.
import type { AskCrossing } from "../../../../schemas/wire/messages.ts";
import type { ClaimedDuty, Job } from "../../../client/vault/duties.ts";
import type { Command } from "../../../client/vault/vault-replica.ts";
import { inBackground, t } from "../../basics/text.ts";
import { dutyMarkOn, markedWith, players, protectionIdOn } from "../../platform/documents.ts";
import {
  regionsIn,
  teleportDestinationsOf,
  teleportWithoutDeleting,
  type Destination,
} from "../../platform/regions.ts";
import { onReconnect } from "../../platform/socket/socket.ts";
import type { LocalDocumentSync } from "../vault-sync/local-document-sync.ts";

/** Foundry makes a new token there and deletes the old. The two are stored apart, so each is a write of its own. */
export function crossingJob(command: Command, { figure, item, mark }: ClaimedDuty): Omit<Job, "reread"> {
  const scene = item.split(".")[1]!;
  const leaver = (): TokenDocument | null => fromUuidSync(figure) as TokenDocument | null;
  const arrival = (): TokenDocument | undefined =>
    game.scenes.get(scene)?.tokens.find((token) => dutyMarkOn(token) === mark);
  let deletionOptions: unknown;

  async function arrive(token: TokenDocument, signal: AbortSignal): Promise<void> {
    const region = fromUuidSync(item) as Destination | null;
    if (!region) throw new Error(t("noDestination"));
    // With the mark as its id too, two tabs cannot make two.
    const fields = { _id: mark, ...markedWith(mark) };
    await teleportWithoutDeleting(token, region, fields, signal, (options) => (deletionOptions = options));
    // Another try might make another token.
    if (!arrival()) throw new Error(t("noArrival"));
  }

  return {
    // The old token goes only once the new one is stored.
    isDone: () => !leaver(),
    async write(signal) {
      await (arrival() ? leaver()!.delete(deletionOptions as never) : arrive(leaver()!, signal));
    },
    async conclude() {
      const owners = players().filter((user) => arrival()?.testUserPermission(user, "OWNER"));
      if (owners.length > 0) await command({ kind: "SendPlayers", scene, players: owners.map(({ id }) => id) });
    },
  };
}

/** Where these regions of an open scene lead, if it is into a protected one. */
const destinationOf = (scene: Scene, regions: readonly string[]): string | undefined =>
  protectionIdOn(scene.id) !== undefined
    ? undefined
    : teleportDestinationsOf(scene, regions).find((each) => protectionIdOn(each.split(".")[1]) !== undefined);

/** Into a protected scene. The player's own browser cannot do it, since it does not have the region there. */
export function watchOpenScenes(documents: LocalDocumentSync, ask: (crossing: AskCrossing) => void): void {
  function enter(token: TokenDocument, regions: readonly string[]): void {
    const destination = token.parent ? destinationOf(token.parent, regions) : undefined;
    if (destination !== undefined) ask({ token: token.uuid, destination });
  }

  /** A step that was taken while Foundry's socket was down shows only as a difference. */
  async function findMissedSteps(scene: Scene.Stored): Promise<void> {
    const before = new Map(scene.tokens.map((token) => [token.id, regionsIn(token.toObject())]));
    documents.showScene(scene.id, []);
    await documents.settled();
    for (const token of scene.tokens.filter((each) => each.actor?.hasPlayerOwner === true)) {
      const entered = regionsIn(token.toObject()).filter((id) => before.get(token.id)?.includes(id) === false);
      enter(token, entered);
    }
  }

  Hooks.on("updateToken", (token, changes, _options, userId) => {
    if (!game.users.get(userId)?.isGM) enter(token, regionsIn(changes));
  });
  onReconnect(() => {
    for (const scene of game.scenes.contents) {
      const regions = scene.regions.map(({ id }) => id!);
      if (destinationOf(scene, regions) !== undefined) inBackground(findMissedSteps(scene));
    }
  });
}
