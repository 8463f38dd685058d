import type { KeeperCommand, TrueContest, TrueListening, TrueSide } from "../../../schemas/wire/messages.ts";
import { byId, element, showInOrder } from "../page/dom.ts";
import { describeCheck, outcomeBadge } from "../page/wording.ts";

/** The rolls so far, newest first, with the numbers that players are not sent. */
export class RollList {
  private readonly rows = new Map<string, HTMLElement>();

  constructor(private readonly command: (command: KeeperCommand) => Promise<void>) {}

  showContests(contests: readonly TrueContest[], labels: ReadonlyMap<string, string>): void {
    const line = ({ figure, skill, check }: TrueSide): HTMLElement =>
      element("div", "", `${labels.get(figure)}, ${skill}${check ? `: ${describeCheck(check)}` : ""}`);
    for (const { id, caller, opponent, outcome, declassified } of contests) {
      const button = element("button", "", outcome ? "Declassify" : "Roll in the open");
      button.addEventListener("click", () => void this.command({ kind: "Declassify", contest: id, toTable: false }));
      const badge = outcome ? outcomeBadge(outcome) : element("b", "badge", "Waiting");
      const why = outcome ? [] : [element("div", "muted", "Too many closed rolls against this rating.")];
      const state = declassified ? element("span", "muted", "Declassified") : button;
      this.put(`contest ${id}`, badge, element("div", "lines", line(caller), line(opponent), ...why), state);
    }
    this.show();
  }

  showListenings(listenings: readonly TrueListening[]): void {
    for (const { id, name, check } of listenings) {
      const line = element("div", "lines", `${name} listens at a door: ${describeCheck(check)}`);
      this.put(`listening ${id}`, element("b", "badge", "Secret"), line);
    }
    this.show();
  }

  private put(key: string, ...parts: HTMLElement[]): void {
    const row = this.rows.get(key) ?? element("li", "");
    this.rows.set(key, row);
    // A button that is replaced loses the focus, and a click that has begun.
    if (row.textContent !== parts.map(({ textContent }) => textContent).join("")) row.replaceChildren(...parts);
  }

  private show(): void {
    showInOrder(byId("true-contests"), [...this.rows.values()].reverse());
  }
}
