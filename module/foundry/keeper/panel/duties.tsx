import type { JSX } from "preact";
import { t } from "../../basics/text.ts";
import { Button } from "../../ui/controls.tsx";
import type { Keeper } from "../keeper.ts";
import { describeDuty, describeRefusal } from "../play/duties.ts";

/** What contests and teleports have left undone: what was refused, and what waits for a connection. */
export function Duties({ keeper }: { keeper: Keeper }): JSX.Element {
  const { refused, waiting } = keeper.duties;
  return (
    <>
      {refused.map((duty) => (
        <div key={duty.id} class="keyhole-alert" role="alert">
          <p>{describeRefusal(keeper, duty)}</p>
          <Button label={t("dismiss")} act={() => keeper.command({ kind: "FinishDuty", duty: duty.id })} />
        </div>
      ))}
      {waiting.length > 0 && (
        <div class="keyhole-alert" role="status">
          <p>{t("dutiesWaiting")}</p>
          {waiting.map((duty) => (
            <p class="keyhole-hint">{describeDuty(keeper, duty)}</p>
          ))}
        </div>
      )}
    </>
  );
}
