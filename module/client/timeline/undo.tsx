import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Revelation } from "../../../schemas/wire/messages.ts";
import { describeDeed, describeWitness } from "../../../schemas/wire/wording.ts";
import { clockOf, dateAndTimeOf, dayOf, type TimelineContext } from "./context.ts";

interface UndoProps extends TimelineContext {
  /** The last reveal first. */
  readonly revelations: readonly Revelation[];
  /** Counts the page's other acts. The next one ends the report of an undo, as a new reveal does. */
  readonly acts?: number;
  /** Goes beside a reveal's button. */
  readonly extra?: (revelation: Revelation) => ComponentChildren;
}

export function Undo({ say, locale, command, revelations, acts, extra }: UndoProps): JSX.Element {
  const [report, setReport] = useState<readonly string[]>([]);
  const [isBusy, setBusy] = useState(false);
  const newest = useRef(-1);
  newest.current = Math.max(newest.current, ...revelations.map(({ id }) => id));
  useLayoutEffect(() => setReport([]), [acts, newest.current]);
  const undo = async (revelation: Revelation): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    try {
      // One that is asked again after a dropped connection is answered without its witnesses.
      const { undone = revelation } = await command({ kind: "UndoReveal", revelation: revelation.id });
      const witnesses = undone.witnesses.map((witness) => describeWitness(say, witness));
      setReport([say("undoDone", { deed: describeDeed(say, undone) }), ...witnesses]);
    } catch (error) {
      setReport([say("undoFailed", { reason: (error as Error).message })]);
    }
    setBusy(false);
  };
  const about = ({ at, scene, followers, witnesses }: Revelation): string =>
    [
      say("undoWhen", {
        time: dayOf(at) === dayOf(Date.now()) ? clockOf(at, locale) : dateAndTimeOf(at, locale),
        scene,
      }),
      ...witnesses.map((witness) => describeWitness(say, witness)),
      ...(followers.length > 0 ? [say("undoFollowers", { names: followers })] : []),
    ].join(" ");
  // The button stays when there is nothing to undo, so that it keeps the keyboard's focus.
  const offer = (revelation: Revelation | undefined): JSX.Element => (
    <div class="keyhole-offer">
      <button
        type="button"
        aria-disabled={!revelation}
        data-idle={!revelation}
        onClick={() => revelation && void undo(revelation)}
      >
        {revelation ? say("undoThis", { deed: describeDeed(say, revelation) }) : say("undoNothing")}
      </button>
      {revelation && extra?.(revelation)}
      {/* It may have to scroll. */}
      <p class="keyhole-hint" tabIndex={revelation && 0}>
        {revelation && about(revelation)}
      </p>
    </div>
  );
  return (
    <div class="keyhole-undo" role="group" aria-label={say("undoLast")}>
      {offer(revelations[0])}
      <div class="keyhole-undone" role="status">
        {report.map((line) => (
          <p>{line}</p>
        ))}
      </div>
      <details hidden={revelations.length < 2}>
        <summary>{say("undoOthers")}</summary>
        <ul>
          {revelations.slice(1).map((revelation) => (
            <li key={revelation.id}>{offer(revelation)}</li>
          ))}
        </ul>
      </details>
    </div>
  );
}
