// Edits that the vault has not answered, kept in this browser's storage so that a closed tab loses none.
import type { UnsavedEdit } from "../../../client/vault/vault-replica.ts";
import { browserStore, storeInBrowser } from "../../basics/settings.ts";

/** All of a user's tabs share the storage, so each replaces only the edits that it has put there or taken over. */
export class StoredEdits {
  private own = new Set<string>();

  keep(edits: readonly UnsavedEdit[]): void {
    const others = this.others();
    this.own = new Set(edits.map((edit) => JSON.stringify(edit)));
    // A full browser store only loses the safety net: the edit is on its way all the same.
    storeInBrowser({ unsaved: [...others, ...edits] }).catch(() => undefined);
  }

  /** Another tab may still be open and send them too. The vault takes the same edit twice as once. */
  takeOver(isWanted: (edit: UnsavedEdit) => boolean): UnsavedEdit[] {
    const taken = this.others().filter(isWanted);
    for (const edit of taken) this.own.add(JSON.stringify(edit));
    return taken;
  }

  /** This tab's and the others'. */
  all(): readonly UnsavedEdit[] {
    return browserStore().unsaved ?? [];
  }

  private others(): UnsavedEdit[] {
    return this.all().filter((edit) => !this.own.has(JSON.stringify(edit)));
  }
}
