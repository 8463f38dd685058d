// A write to the tracker whose answer was lost may be in Foundry and not in this browser, which would make it again.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { pushList } from "../keeper/pushing.ts";
import { readStoredDocuments } from "../platform/database.ts";
import type { AnyDocument } from "../platform/documents.ts";

const asDocuments = (documents: readonly unknown[]): AnyDocument[] => documents as AnyDocument[];

export async function rereadCombats(): Promise<void> {
  const stored = await readStoredDocuments("Combat");
  // Rows first, since a combat's turn is a place among them.
  for (const { _id, combatants } of stored) {
    const shown = game.combats.get(_id as string);
    if (shown) await pushList("Combatant", shown.uuid, asDocuments(shown.combatants.contents), combatants as Data[]);
  }
  await pushList("Combat", null, asDocuments(game.combats.contents), stored, "combatants");
}
