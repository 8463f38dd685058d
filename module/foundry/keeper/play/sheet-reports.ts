// Players can edit their own sheets, so the authority is told of each change and of who made it.
import { inBackground, notify, t } from "../../basics/text.ts";
import { dutyMarkOn, hooksAfterWrites, onHook } from "../../platform/documents.ts";
import { gameSystem } from "../../systems/current.ts";
import type { KeeperConnection } from "../connection.ts";
import type { VaultSync } from "../vault-sync/vault-sync.ts";
import { investigatorOf } from "./sheet-values.ts";

interface Changed {
  readonly documentName: string;
  readonly parent: Changed | null;
}

const HOOKS = hooksAfterWrites("Actor", "Item", "ActiveEffect").filter((hook) => hook !== "deleteActor");

let rereadings = 0;

const actorOf = (changed: Changed | null): Actor[] =>
  changed === null ? [] : changed.documentName === "Actor" ? [changed as unknown as Actor] : actorOf(changed.parent);

export const isPlayed = (actor: Actor): boolean => gameSystem().sheets.isCharacter(actor) && actor.hasPlayerOwner;

/** For changes that this tab missed. They are shown under some other user's name, which vouches for nothing. */
export async function rereadSheets({ documents }: VaultSync, actorIds: readonly string[], sceneId = ""): Promise<void> {
  rereadings++;
  documents.showScene(sceneId, actorIds);
  await documents.settled();
  rereadings--;
}

function send(connection: KeeperConnection, actors: readonly Actor[], byKeeper: boolean): void {
  const investigators = actors.filter(isPlayed).map((actor) => ({ ...investigatorOf(actor), mark: dutyMarkOn(actor) }));
  if (connection.isReady && investigators.length > 0)
    inBackground(connection.command({ kind: "NoteSheets", investigators, byKeeper }));
}

export function reportSheets(connection: KeeperConnection): void {
  // Nobody saw who changed a sheet while there was no link, so it counts as the player's doing.
  connection.becameReady.on(() => send(connection, game.actors.contents, false));
  connection.onMessage("Alterations", ({ alterations }) => {
    if (alterations.length > 0) notify("warn", t("alteredNotice"));
  });
  // Only the sheet that changed is sent, so that a keeper's edit vouches for no other. The author's id comes last.
  const onChange = (changed: Changed, ...rest: unknown[]): void => {
    const byKeeper = rereadings === 0 && game.users.get(rest.at(-1) as string)?.isGM === true;
    send(connection, actorOf(changed), byKeeper);
  };
  for (const hook of HOOKS) onHook(hook, onChange);
}
