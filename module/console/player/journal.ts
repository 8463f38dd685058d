import type { PlayerMessage } from "../../../schemas/wire/messages.ts";
import type { ContestMessage } from "../../client/view/disclosed.ts";
import type { Caption } from "../../client/sound/playback.ts";
import { byId, element } from "../page/dom.ts";
import { recall, remember } from "../page/tab-storage.ts";
import { describeCheck, describeGlow, describeSound, OUTCOMES } from "../page/wording.ts";

const ENTRIES_KEPT = 100;

type Words = readonly [text: string, className?: string];

interface Entry {
  /** It replaces an earlier entry on the same topic. */
  readonly topic?: string;
  readonly badge: Words;
  readonly lines: readonly Words[];
}

const contestEntry = (contest: ContestMessage): Entry => ({
  topic: `contest ${contest.id}`,
  badge: [OUTCOMES[contest.outcome], contest.outcome],
  lines: [
    [`Your ${contest.skill}: ${describeCheck(contest.own!)}`],
    contest.kind === "OpenContest"
      ? [`The opposition: ${describeCheck(contest.opposition!)}`]
      : ["The opposition's numbers were not sent.", "muted"],
  ],
});

const rowOf = ({ badge: [word, kind = ""], lines }: Entry): HTMLElement =>
  element(
    "li",
    "",
    element("b", `badge ${kind}`, word),
    element("div", "lines", ...lines.map(([text, className = ""]) => element("div", className, text))),
  );

/** What a player has been told, newest first. The tab keeps it, since a passing sound is never sent again. */
export class Journal {
  private readonly list = byId("journal");
  /** The oldest first. */
  private readonly rows = new Map<Entry, HTMLElement>();
  private noted = new Set<string>();
  private player = "";

  open(player: string): void {
    const kept = recall<{ entries: Entry[]; noted: string[] }>(`journal ${player}`);
    [this.player, this.noted] = [player, new Set(kept?.noted)];
    this.rows.clear();
    for (const entry of kept?.entries ?? []) this.rows.set(entry, rowOf(entry));
    this.list.replaceChildren(...[...this.rows.values()].reverse());
  }

  noteSound(caption: Caption): void {
    const text = describeSound(caption);
    this.add({ topic: caption.steady ? text : undefined, badge: ["Heard", "heard"], lines: [[text]] });
  }

  noteGlow(place: Caption["place"]): void {
    const text = describeGlow(place);
    this.add({ topic: text, badge: ["Glow", "glow"], lines: [[text]] });
  }

  note(message: PlayerMessage): void {
    if (message.kind === "ClosedContest" || message.kind === "OpenContest") this.addOnce(contestEntry(message));
    if (message.kind === "Listening") {
      const text = "You listen at the door. The roll is secret.";
      this.addOnce({ topic: `listening ${message.id}`, badge: ["Listening"], lines: [[text]] });
    }
  }

  /** Rolls and listenings come again with each connection. */
  private addOnce(entry: Entry): void {
    const whole = JSON.stringify(entry);
    if (this.noted.has(whole)) return;
    this.noted.add(whole);
    this.add(entry);
  }

  private add(entry: Entry): void {
    const { rows } = this;
    const replaced = [...rows.keys()].find(({ topic }) => topic !== undefined && topic === entry.topic);
    const dropped = replaced ?? (rows.size === ENTRIES_KEPT ? [...rows.keys()][0] : undefined);
    if (dropped) {
      rows.get(dropped)!.remove();
      rows.delete(dropped);
    }
    rows.set(entry, rowOf(entry));
    this.list.prepend(rows.get(entry)!);
    remember(`journal ${this.player}`, { entries: [...rows.keys()], noted: [...this.noted] });
  }
}
