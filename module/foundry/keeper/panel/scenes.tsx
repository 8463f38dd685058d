import type { JSX } from "preact";
import type { Conflict } from "../../../../schemas/wire/messages.ts";
import { t, type TextKey } from "../../basics/text.ts";
import { protectionIdOn, viewedFloor, viewedSceneId } from "../../platform/documents.ts";
import { Button, Light, type Tone } from "../../ui/controls.tsx";
import { Section } from "../../ui/section.tsx";
import { protect, release, type IfSafe } from "../transfer/actions.tsx";
import { leaveOut, settleConflict, useFoundry, useVaultOverCopy, useVaultOverFoundry } from "../transfer/disputes.tsx";
import { recover } from "../transfer/recovery.tsx";
import type { TransferTools } from "../transfer/transfers.ts";
import { WallFaults } from "./wall-faults.tsx";

type Action = readonly [label: TextKey, act: () => Promise<unknown>];
type Row = readonly [tone: Tone, words: string, ...buttons: Action[]];

function rowFor(tools: TransferTools, sceneId: string, ifSafe: IfSafe): Row {
  const { connection, vault, transfers } = tools;
  const status = vault.statusOf(sceneId);
  const recovery: Action = ["recover", () => recover(tools, sceneId)];
  if (!connection.isReady) {
    const why = connection.isPaired ? t("sceneOffline") : t("sceneUnpaired");
    return protectionIdOn(sceneId) ? ["amber", why, recovery] : ["grey", t("sceneOpen")];
  }
  if (status.is === "open") return ["grey", t("sceneOpen"), ["protect", () => protect(tools, sceneId, ifSafe)]];
  if (status.is === "unknown") return ["red", t("sceneUnknown"), recovery];

  const { protection } = status;
  const giveBack = (): Promise<void> => release(tools, protection);
  const sweep = (): Promise<void> => transfers.protect(sceneId);
  switch (status.is) {
    case "protected": {
      const exposed = vault.documents.exposed.get(sceneId);
      // Not green before Foundry's side has been read: a restored backup may have put secrets back.
      if (exposed === undefined) return ["amber", t("sceneReading"), ["release", giveBack]];
      const count = exposed + transfers.unvaultedNpcsOf(protection).length;
      if (count === 0) return ["green", t("sceneProtected"), ["release", giveBack]];
      return ["red", t("sceneExposed", { count }), ["sweep", sweep], ["release", giveBack]];
    }
    case "protecting":
      return ["red", t("sceneProtecting"), ["finishProtect", sweep], ["release", giveBack]];
    case "releasing":
      return ["red", t("sceneReleasing"), ["finishRelease", giveBack]];
    case "disputed": {
      const useVault: Action = ["useVault", () => useVaultOverFoundry(tools, protection)];
      return ["red", t("sceneDisputed"), useVault, ["useFoundry", () => useFoundry(tools, protection)]];
    }
    case "outdated":
      return ["red", t("sceneOutdated"), recovery, ["useVault", () => useVaultOverCopy(tools, protection)]];
    case "missing":
      return ["red", t("sceneMissing"), ["putBack", giveBack], ["leaveOut", () => leaveOut(tools, protection)]];
    case "released":
      return ["red", t("sceneReleased"), ["putBack", giveBack]];
  }
}

interface Props {
  readonly tools: TransferTools;
  readonly ifSafe: IfSafe;
}

function SceneRow({
  tools,
  ifSafe,
  sceneId,
  name,
  isBusy,
}: Props & { sceneId: string; name: string; isBusy: boolean }): JSX.Element {
  const running = tools.transfers.running?.sceneId === sceneId ? tools.transfers.running : null;
  const row = rowFor(tools, sceneId, ifSafe);
  const isElsewhere =
    tools.connection.isReady && tools.vault.replica.overview!.lease === "elsewhere" && row[0] === "red";
  const [tone, words, ...buttons]: Row =
    running || isElsewhere ? ["amber", t(running ? `activity-${running.activity}` : "otherTab")] : row;
  const status = tools.vault.statusOf(sceneId);
  const failure = status.is === "protected" ? tools.vault.copies.failureOf(status.protection.id) : undefined;
  const isInView = status.is === "protected" && sceneId === viewedSceneId();
  const faults = isInView
    ? tools.connection
        .latest("WallFaults", status.protection.id)
        ?.floors.find(({ level }) => level === "" || level === viewedFloor().level)
    : undefined;
  return (
    <li data-scene={sceneId}>
      <div class="keyhole-row">
        <Light tone={tone} />
        <b>{name}</b>
      </div>
      <p class="keyhole-hint" role="status">
        {words}
      </p>
      {running && <progress value={running.done} aria-label={words} />}
      <div class="keyhole-buttons">
        {buttons.map(([label, act]) => (
          <Button key={label} label={t(label)} act={act} disabled={isBusy} />
        ))}
      </div>
      {failure && (
        <div class="keyhole-alert" role="alert">
          <p>{t(`copy-${failure.why}`)}</p>
          <p class="keyhole-hint">{t("copyRetried")}</p>
          <Button label={t("tryAgain")} act={() => tools.vault.copies.refresh()} />
        </div>
      )}
      {faults && <WallFaults faults={faults} />}
    </li>
  );
}

function ConflictRow({ tools, conflict }: { tools: TransferTools; conflict: Conflict }): JSX.Element {
  const { protection, key } = conflict;
  const summary = tools.vault.replica.overview!.protections.find(({ id }) => id === protection)!;
  const name = (tools.vault.replica.documentAt(protection, key)?.name as string | undefined) ?? key;
  const settle = (use: boolean) => (): Promise<unknown> => settleConflict(tools, summary, conflict, use);
  return (
    <div class="keyhole-alert" role="alert">
      <p>{t(summary.phase === "protected" ? "conflict" : "conflictPast", { name, scene: summary.name })}</p>
      <div class="keyhole-buttons">
        <Button label={t("keepCurrent")} act={settle(false)} />
        {summary.phase === "protected" && <Button label={t("useOther")} act={settle(true)} />}
      </div>
    </div>
  );
}

const CONFLICTS_SHOWN = 3;

/** `checking` is how far the self-check has come, while it runs. */
export function Scenes({ tools, ifSafe, checking }: Props & { checking: number | null }): JSX.Element {
  const [{ replica }, { isReady }] = [tools.vault, tools.connection];
  const isBusy = tools.transfers.running !== null || (isReady && replica.overview!.lease === "elsewhere");
  const inFront = viewedSceneId() ?? game.scenes.active?.id;
  const names = new Map([
    ...game.scenes.filter(({ id }) => id === inFront).map(({ id, name }) => [id, name] as const),
    ...(isReady ? replica.active : []).map(({ scene, name }) => [scene, game.scenes.get(scene)?.name ?? name] as const),
    ...game.scenes.filter(({ id }) => protectionIdOn(id) !== undefined).map(({ id, name }) => [id, name] as const),
  ]);
  const conflicts = isReady ? replica.overview!.conflicts.slice(0, CONFLICTS_SHOWN) : [];
  if (checking !== null) {
    return (
      <Section name="scenes">
        <p role="status">{t("checking")}</p>
        <progress value={checking} aria-label={t("checking")} />
      </Section>
    );
  }
  return (
    <Section name="scenes">
      <ul>
        {[...names].map(([id, name]) => (
          <SceneRow key={id} tools={tools} ifSafe={ifSafe} sceneId={id} name={name} isBusy={isBusy} />
        ))}
      </ul>
      {isReady && replica.active.length === 0 && <p class="keyhole-hint">{t("scenesHint")}</p>}
      {conflicts.map((conflict) => (
        <ConflictRow key={conflict.revision} tools={tools} conflict={conflict} />
      ))}
    </Section>
  );
}
