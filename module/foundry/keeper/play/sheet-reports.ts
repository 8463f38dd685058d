// Players can edit their own sheets, so the authority is told of each change and of who made it.
import type { KeeperCommand } from "../../../../schemas/wire/messages.ts";
import { inBackground } from "../../basics/text.ts";
import { hooksAfterWrites } from "../../platform/documents.ts";
import { dutyMarkOn } from "../../platform/duty-marks.ts";
import { gameSystem } from "../../systems/current.ts";
import type { LocalDocumentSync } from "../vault-sync/local-document-sync.ts";
import { investigatorOf } from "./sheet-values.ts";

interface Link {
  readonly isReady: boolean;
  command(command: KeeperCommand): Promise<unknown>;
}

interface Changed {
  readonly documentName: string;
  readonly parent: Changed | null;
}

const HOOKS = hooksAfterWrites("Actor", "Item", "ActiveEffect").filter((hook) => hook !== "deleteActor");

const watching = new WeakSet<Link>();
let rereadings = 0;

const actorOf = (changed: Changed | null): Actor[] =>
  changed === null ? [] : changed.documentName === "Actor" ? [changed as unknown as Actor] : actorOf(changed.parent);

export const isPlayed = (actor: Actor): boolean => gameSystem().sheets.isCharacter(actor) && actor.hasPlayerOwner;

/** For changes that this tab missed. They are shown under some other user's name, which vouches for nothing. */
export async function rereadSheets(
  mirror: LocalDocumentSync,
  actorIds: readonly string[],
  sceneId = "",
): Promise<void> {
  rereadings++;
  mirror.showScene(sceneId, actorIds);
  await mirror.settled();
  rereadings--;
}

function send(link: Link, actors: readonly Actor[], byKeeper: boolean): void {
  const investigators = actors.filter(isPlayed).map((actor) => ({ ...investigatorOf(actor), mark: dutyMarkOn(actor) }));
  if (link.isReady && investigators.length > 0)
    inBackground(link.command({ kind: "NoteSheets", investigators, byKeeper }));
}

/** For each connection. Nobody saw who changed a sheet in between, so it counts as the player's doing. */
export function noteSheets(link: Link): void {
  send(link, game.actors.contents, false);
  if (watching.has(link)) return;
  watching.add(link);
  // Only the sheet that changed is sent, so that a keeper's edit vouches for no other. The author's id comes last.
  const onChange = (changed: unknown, ...rest: unknown[]): void =>
    send(link, actorOf(changed as Changed), rereadings === 0 && game.users.get(rest.at(-1) as string)?.isGM === true);
  for (const hook of HOOKS) Hooks.on(hook as "updateUser", onChange);
}
