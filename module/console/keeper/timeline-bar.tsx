import { render } from "preact";
import type { Player, UndoableAct } from "../../../schemas/wire/messages.ts";
import { sayInEnglish } from "../../../schemas/wire/wording.ts";
import type { TimelineContext } from "../../client/timeline/context.ts";
import { Timeline } from "../../client/timeline/timeline.tsx";
import { Undo } from "../../client/timeline/undo.tsx";
import { byId } from "../page/dom.ts";

/** The bar with the undo, and the timeline that it opens. */
export class TimelineBar {
  private players: readonly Player[] = [];
  private undoable: readonly UndoableAct[] = [];
  private acts = 0;

  constructor(private readonly command: TimelineContext["command"]) {
    const dialog = byId<HTMLDialogElement>("past");
    byId("open-timeline").addEventListener("click", () => {
      render(<Timeline say={sayInEnglish} command={this.command} players={this.players} />, byId("timeline"));
      dialog.showModal();
    });
    dialog.addEventListener("close", () => render(null, byId("timeline")));
  }

  showPlayers(players: readonly Player[]): void {
    this.players = players;
    byId<HTMLButtonElement>("open-timeline").disabled = players.length === 0;
  }

  showUndoable(undoable: readonly UndoableAct[]): void {
    this.undoable = undoable;
    render(<Undo say={sayInEnglish} command={this.command} undoable={undoable} acts={this.acts} />, byId("undo"));
  }

  /** Ends the report of an undo. */
  noteAct(): void {
    this.acts++;
    this.showUndoable(this.undoable);
  }
}
