import type { JSX } from "preact";
import type { DutyWorker } from "../../../client/vault/duties.ts";
import type { ContestsReceived } from "../../../client/view/contests-received.ts";
import { explain, t } from "../../basics/text.ts";
import { Button } from "../../ui/controls.tsx";
import type { KeeperConnection } from "../connection.ts";
import { describeDuty, describeRefusal } from "../play/duties.ts";
import { describeNotice, noticesForKeeper } from "../play/notices.ts";
import { describeAlteration } from "../play/sheet-values.ts";
import type { Uploads } from "../play/uploads.ts";

const FAILURES_NAMED = 3;

/** What waits for the keeper: regions that were entered, and pictures and sounds that players lack. */
export function Notices({ connection, uploads }: { connection: KeeperConnection; uploads: Uploads }): JSX.Element {
  const { waiting, failures } = uploads;
  return (
    <>
      {noticesForKeeper(connection).map((notice) => (
        <div key={notice.id} class="keyhole-alert" role="alert">
          <p>{describeNotice(notice)}</p>
          <Button label={t("dismiss")} act={() => connection.command({ kind: "TakeNotice", notice: notice.id })} />
        </div>
      ))}
      {waiting > 0 && (
        <p class="keyhole-hint" role="status">
          {t("filesWaiting", { count: waiting })}
        </p>
      )}
      {failures.length > 0 && (
        <div class="keyhole-alert" role="alert">
          <p>{t("filesFailed", { count: failures.length })}</p>
          {failures.slice(0, FAILURES_NAMED).map(({ src, reason }) => (
            <p class="keyhole-hint">{t("fileFailed", { file: src, reason: explain(reason) })}</p>
          ))}
          <Button label={t("tryAgain")} act={() => uploads.lookAgain()} />
        </div>
      )}
    </>
  );
}

/** The changes that players have made to their own sheets. */
export function Alterations({ connection }: { connection: KeeperConnection }): JSX.Element | null {
  const alterations = connection.latest("Alterations")?.alterations ?? [];
  return alterations.length === 0 ? null : (
    <div class="keyhole-alert" role="alert">
      <p>{t("altered")}</p>
      {alterations.map((alteration) => (
        <p>{describeAlteration(alteration)}</p>
      ))}
      <Button label={t("dismiss")} act={() => connection.command({ kind: "DismissAlterations" })} />
    </div>
  );
}

type DutiesProps = { connection: KeeperConnection; duties: DutyWorker; book: ContestsReceived };

/** What contests and teleports have left undone: what was refused, and what waits for a connection. */
export function Duties({ connection, duties, book }: DutiesProps): JSX.Element {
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
