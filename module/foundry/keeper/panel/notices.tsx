import type { JSX } from "preact";
import { explain, t } from "../../basics/text.ts";
import { Button } from "../../ui/controls.tsx";
import type { Keeper } from "../keeper.ts";
import { describeNotice } from "../play/notices.ts";

const FAILURES_NAMED = 3;

/** What waits for the keeper: regions that were entered, and pictures and sounds that players lack. */
export function Notices({ keeper }: { keeper: Keeper }): JSX.Element {
  const { waiting, failures } = keeper.uploads;
  return (
    <>
      {keeper.notices.shown.map((notice) => (
        <div key={notice.id} class="keyhole-alert" role="alert">
          <p>{describeNotice(notice)}</p>
          <Button label={t("dismiss")} act={() => keeper.command({ kind: "TakeNotice", notice: notice.id })} />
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
          <Button label={t("tryAgain")} act={() => keeper.uploads.lookAgain()} />
        </div>
      )}
    </>
  );
}
