import type { JSX } from "preact";
import { explain, fromEnglish, t } from "../../basics/text.ts";
import { Button } from "../../ui/controls.tsx";
import type { KeeperConnection } from "../connection.ts";
import { describeNotice, noticesForKeeper } from "../play/notices.ts";
import { describeSheetValue } from "../play/sheet-values.ts";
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
      {alterations.map(({ name, label, from, to }) => (
        <p>
          {t("alteration", {
            name,
            label: fromEnglish(label, "sheetValue"),
            from: describeSheetValue(from),
            to: describeSheetValue(to),
          })}
        </p>
      ))}
      <Button label={t("dismiss")} act={() => connection.command({ kind: "DismissAlterations" })} />
    </div>
  );
}
