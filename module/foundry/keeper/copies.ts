// The encrypted copies, as this browser reaches them in Foundry.
import type { BehindNotes } from "../../client/vault/behind.ts";
import { Copies } from "../../client/vault/copies.ts";
import type { Shelf } from "../../client/vault/shelf.ts";
import { isNpc, markOn } from "../platform/documents.ts";
import { worldFiles } from "../platform/files.ts";
import { notesIn } from "../settings.ts";

export const behindNotes: BehindNotes = { here: notesIn("copiesBehindHere"), shared: notesIn("copiesBehind") };

const isPlayers = (actorId: string): boolean => game.actors.has(actorId) && !isNpc(actorId);

export const copiesOf = (shelf: Shelf, onChange: () => void): Copies =>
  new Copies(shelf, { files: worldFiles, behind: behindNotes, markOn, isPlayers, onChange });
