import { render, type JSX } from "preact";
import type { KeeperCommand, TrueContest, TrueListening, TrueSide } from "../../../schemas/wire/messages.ts";
import { byId } from "../page/dom.ts";
import { Row, type Words } from "../page/row.tsx";
import { badgeOf, describeRoll } from "../page/wording.ts";

/** The rolls so far, newest first, with the numbers that players are not sent. */
export class RollList {
  private readonly rows = new Map<string, JSX.Element>();

  constructor(private readonly command: (command: KeeperCommand) => Promise<void>) {}

  showContests(contests: Iterable<TrueContest>, labels: ReadonlyMap<string, string>): void {
    const line = ({ figure, skill, check }: TrueSide): Words => [
      `${labels.get(figure)}, ${skill}${check ? `: ${describeRoll(check)}` : ""}`,
    ];
    for (const { id, caller, opponent, outcome, declassified } of contests) {
      const [key, lines] = [`contest ${id}`, [line(caller), line(opponent)]];
      if (!outcome) lines.push(["Too many closed rolls against this rating.", "muted"]);
      const declassify = (): void => void this.command({ kind: "Declassify", contest: id, toTable: false });
      const button = <button onClick={declassify}>{outcome ? "Declassify" : "Roll in the open"}</button>;
      const row = (
        <Row key={key} badge={badgeOf(outcome ?? "waiting")} lines={lines}>
          {declassified ? <span class="muted">Declassified</span> : button}
        </Row>
      );
      this.rows.set(key, row);
    }
    this.show();
  }

  showListenings(listenings: readonly TrueListening[]): void {
    for (const { id, name, check } of listenings) {
      const [key, text] = [`listening ${id}`, `${name} listens at a door: ${describeRoll(check)}`];
      this.rows.set(key, <Row key={key} badge={["Secret"]} lines={[[text]]} />);
    }
    this.show();
  }

  private show(): void {
    render([...this.rows.values()].reverse(), byId("true-contests"));
  }
}
