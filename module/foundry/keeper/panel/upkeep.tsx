import type { JSX } from "preact";
import { t } from "../../basics/text.ts";
import { runCheck, showReport } from "../../self-check/check.tsx";
import { Button } from "../../ui/controls.tsx";
import { Fold } from "../../ui/section.tsx";
import type { Keeper } from "../keeper.ts";
import { releaseEverything, saveRecoveryKey } from "../transfer/actions.tsx";

export function Upkeep({ keeper }: { keeper: Keeper }): JSX.Element {
  const isBusy = keeper.transfers.running !== null || keeper.replica.overview!.lease === "elsewhere";
  return (
    <Fold name="upkeep">
      <Button label={t("releaseAll")} act={() => releaseEverything(keeper)} disabled={isBusy} />
      <Button label={t("saveKey")} act={() => saveRecoveryKey(keeper)} />
      <Button label={t("check")} act={async () => showReport(await runCheck(keeper))} disabled={isBusy} />
    </Fold>
  );
}
