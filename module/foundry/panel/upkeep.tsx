import type { JSX } from "preact";
import { runCheck, showReport } from "../self-check/check.tsx";
import { releaseEverything, saveRecoveryKey } from "../keeper/actions.tsx";
import type { Keeper } from "../keeper/keeper.ts";
import { t } from "../text.ts";
import { Button } from "./parts.tsx";
import { Fold } from "./section.tsx";

export function Upkeep({ keeper }: { keeper: Keeper }): JSX.Element {
  const isBusy = keeper.transfers.running !== null || keeper.shelf.overview!.lease === "elsewhere";
  return (
    <Fold name="upkeep">
      <Button label={t("releaseAll")} act={() => releaseEverything(keeper)} disabled={isBusy} />
      <Button label={t("saveKey")} act={() => saveRecoveryKey(keeper)} />
      <Button label={t("check")} act={async () => showReport(await runCheck(keeper))} disabled={isBusy} />
    </Fold>
  );
}
