import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { toPixels } from "../../../../geometry/basics/fixed.ts";
import type { FloorFaults, Point } from "../../../../schemas/wire/messages.ts";
import { t } from "../../basics/text.ts";
import { Button } from "../../ui/controls.tsx";

/** Close enough to see a gap of a few pixels. */
const ZOOM = 3;

function Fault({ words, places }: { words: "faultGaps" | "faultDoors"; places: readonly Point[] }): JSX.Element | null {
  const shown = useRef(0);
  // Not a ping, which every player's browser would be sent.
  const showNext = async (): Promise<void> => {
    const { x, y } = places[shown.current++ % places.length]!;
    if (canvas.ready) await canvas.animatePan({ x: toPixels(x), y: toPixels(y), scale: ZOOM });
  };
  return places.length === 0 ? null : (
    <div class="keyhole-alert" role="alert">
      <p>{t(words, { count: places.length })}</p>
      <Button label={t(places.length > 1 ? "showNextFault" : "showFault")} act={showNext} />
    </div>
  );
}

/** For the floor that is in view. */
export const WallFaults = ({ faults }: { faults: FloorFaults }): JSX.Element => (
  <>
    <Fault words="faultGaps" places={faults.gaps} />
    <Fault words="faultDoors" places={faults.secretDoors} />
  </>
);
