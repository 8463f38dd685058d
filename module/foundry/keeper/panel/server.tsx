import type { JSX, TargetedSubmitEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { explain, inBackground, t } from "../../basics/text.ts";
import { authorityUrl } from "../../connection/address.ts";
import { adviceOn } from "../../connection/diagnosis.ts";
import { Button, Light, type Tone } from "../../ui/controls.tsx";
import type { KeeperConnection } from "../connection.ts";
import { foundAddress, pair } from "../pairing.ts";
import { detachCopy } from "../transfer/actions.tsx";
import type { TransferTools } from "../transfer/transfers.ts";
import type { VaultSync } from "../vault-sync/vault-sync.ts";

function PairingForm({ connection, isWanted }: { connection: KeeperConnection; isWanted: boolean }): JSX.Element {
  const [problem, setProblem] = useState("");
  const [isBusy, setIsBusy] = useState(false);
  const [found, setFound] = useState<string | null>(null);
  useEffect(() => {
    if (isWanted) inBackground(foundAddress().then(setFound));
    else setFound(null);
  }, [isWanted]);
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    // A second press would drop the connection that is spending the code.
    if (isBusy) return;
    const form = new FormData(event.currentTarget);
    setProblem("");
    setIsBusy(true);
    pair(connection, form.get("address") as string, form.get("code") as string)
      .catch((error: Error) => setProblem(error.message))
      .finally(() => setIsBusy(false));
  };
  return (
    <form onSubmit={submit}>
      <p class="keyhole-hint">{found === null ? t("pairHint") : t("pairFound", { address: found })}</p>
      <label class="keyhole-field">
        {t("code")}
        <input name="code" type="text" autocomplete="off" placeholder="XXXX-XXXX-XXXX" />
      </label>
      <label class="keyhole-field">
        {t("address")}
        <input name="address" type="text" placeholder={t("addressOptional")} />
      </label>
      <button type="submit" aria-disabled={isBusy} data-idle={isBusy}>
        {t(isBusy ? "connecting" : "pair")}
      </button>
      {problem && (
        <p class="keyhole-problem" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

function stateOf({ status, diagnosis, frozenBy, isReady }: KeeperConnection, { replica }: VaultSync): [Tone, string] {
  if (status?.state === "refused") return ["red", explain(status.reason)];
  if (status?.state === "reconnecting" && status.isStopped) return ["red", t("serverStopped")];
  if (diagnosis.obstacle !== null) return ["red", adviceOn(diagnosis.obstacle, authorityUrl() ?? "")];
  if (status?.state === "reconnecting") return ["red", t("situation-reconnecting")];
  if (frozenBy !== null) return ["red", t("serverFrozen", { reason: frozenBy })];
  if (isReady && replica.undeliveredBy !== null)
    return ["red", t("editsUndelivered", { reason: replica.undeliveredBy })];
  if (!isReady) return ["amber", t("connecting")];
  return replica.unsavedCount > 0 ? ["amber", t("saving")] : ["green", t("connected")];
}

export function Server({ tools }: { tools: TransferTools }): JSX.Element {
  const { connection, vault } = tools;
  const [tone, words] = stateOf(connection, vault);
  const [{ isPaired, isReady }, { unsavedCount }] = [connection, vault];
  const isCopyBehind = tone === "green" && vault.copies.behind.length > 0;
  return (
    <section aria-label={t("server")}>
      {connection.hasCredential && !connection.isOtherWorld && (
        <p class="keyhole-row" role="status">
          <Light tone={isCopyBehind ? "amber" : tone} />
          <span>{words}</span>
          {/* It comes and goes all through play, so it moves no button and is not read aloud. */}
          <span class="keyhole-hint" aria-live="off">
            {isCopyBehind && t("copyBehind")}
          </span>
        </p>
      )}
      {(tone === "red" || !isReady) && unsavedCount > 0 && (
        <p class="keyhole-problem">{t("editsWaiting", { count: unsavedCount })}</p>
      )}
      {connection.isOtherWorld && (
        <div class="keyhole-alert" role="alert">
          <p>{t("otherWorld", { theirs: vault.replica.overview!.foundryWorld, ours: game.world.id })}</p>
          <Button label={t("isCopy")} act={() => detachCopy(tools)} disabled={tools.transfers.running !== null} />
          <Button label={t("isSame")} act={connection.claimWorld} />
        </div>
      )}
      <details open={!isPaired}>
        <summary>{t(isPaired ? "changeServer" : "pairTitle")}</summary>
        <PairingForm connection={connection} isWanted={!isPaired} />
      </details>
    </section>
  );
}
