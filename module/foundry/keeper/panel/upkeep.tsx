import type { JSX } from "preact";
import { t } from "../../basics/text.ts";
import { Button } from "../../ui/controls.tsx";
import { Fold } from "../../ui/section.tsx";
import { releaseEverything, saveRecoveryKey } from "../transfer/actions.tsx";
import type { TransferTools } from "../transfer/transfers.ts";

export function Upkeep({ tools, check }: { tools: TransferTools; check: () => Promise<void> }): JSX.Element {
  const isBusy = tools.transfers.running !== null || tools.vault.replica.overview!.lease === "elsewhere";
  return (
    <Fold name="upkeep">
      <Button label={t("releaseAll")} act={() => releaseEverything(tools)} disabled={isBusy} />
      <Button label={t("saveKey")} act={() => saveRecoveryKey(tools.vault)} />
      <Button label={t("check")} act={check} disabled={isBusy} />
    </Fold>
  );
}
