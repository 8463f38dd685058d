import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Recollection } from "../../../schemas/wire/messages.ts";
import { describeNote } from "../../../schemas/wire/wording.ts";
import { dateAndTimeOf, type TimelineContext } from "./context.ts";
import { PastMap } from "./past-map.ts";

/** The map's picture waits this long, so that stepping through time is not held up by it. */
const ART_DELAY_MS = 250;

interface PastViewProps extends TimelineContext {
  readonly player: { readonly id: string; readonly name: string };
  readonly recollection: Recollection;
}

/** What one player knew at one moment: as a map, and in words. */
export function PastView({ say, locale, command, player, recollection }: PastViewProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { tick, at, stage, scene, floor, frames, actors, notes } = recollection;
  useEffect(() => {
    if (stage === undefined) return undefined;
    const [map, element] = [new PastMap(frames, actors), canvas.current!];
    const observer = new ResizeObserver(() => map.draw(element));
    observer.observe(element);
    let isShown = true;
    const fetchArt = async (): Promise<void> => {
      for (const each of map.disclosed.art.values()) {
        const { piece } = await command({ kind: "RecallPiece", player: player.id, tick, stage, name: each.name });
        await map.paste(each, piece!);
        if (!isShown) return;
      }
      map.draw(element);
    };
    // Without its picture, the map is still all there in outline.
    const timer = setTimeout(() => void fetchArt().catch(() => undefined), ART_DELAY_MS);
    return () => {
      isShown = false;
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [recollection]);
  const title = say("timelineKnew", { name: player.name, time: dateAndTimeOf(at, locale) });
  const where = floor ? say("timelineWhere", { scene: scene ?? "", floor }) : scene;
  return (
    <div class="keyhole-recalled" role="group" aria-label={title}>
      <p role="status">
        <b>{title}</b>
      </p>
      <div class="keyhole-row keyhole-spread">
        <p>{stage === undefined ? say("timelineNowhere") : where}</p>
        <button type="button" hidden={stage === undefined} onClick={() => void canvas.current!.requestFullscreen()}>
          {say("timelineLarger")}
        </button>
      </div>
      <canvas ref={canvas} hidden={stage === undefined} role="img" aria-label={title} />
      <ul tabIndex={0} aria-label={title}>
        {notes.map((note) => (
          <li>{describeNote(say, note)}</li>
        ))}
      </ul>
    </div>
  );
}
