import type { JSX } from "preact";
import type { DutyWorker } from "../../../client/vault/duties.ts";
import type { ContestBook } from "../../../client/view/contest-book.ts";
import { t } from "../../basics/text.ts";
import { Button } from "../../ui/controls.tsx";
import type { KeeperConnection } from "../connection.ts";
import { describeDuty, describeRefusal } from "../play/duties.ts";

/** What contests and teleports have left undone: what was refused, and what waits for a connection. */
export function Duties({
  connection,
  duties,
  book,
}: {
  connection: KeeperConnection;
  duties: DutyWorker;
  book: ContestBook;
}): JSX.Element {
  const { refused, waiting } = duties;
  return (
    <>
      {refused.map((duty) => (
        <div key={duty.id} class="keyhole-alert" role="alert">
          <p>{describeRefusal(book, duty)}</p>
          <Button label={t("dismiss")} act={() => connection.command({ kind: "FinishDuty", duty: duty.id })} />
        </div>
      ))}
      {waiting.length > 0 && (
        <div class="keyhole-alert" role="status">
          <p>{t("dutiesWaiting")}</p>
          {waiting.map((duty) => (
            <p class="keyhole-hint">{describeDuty(book, duty)}</p>
          ))}
        </div>
      )}
    </>
  );
}
