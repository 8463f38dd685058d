// What the sidebar's buttons do: ask where the keeper must choose, run the transfer, and say how it went.
import { isActive } from "../../../../schemas/foundry-data/documents.ts";
import type { ProtectionSummary } from "../../../../schemas/wire/messages.ts";
import type { Shortfall } from "../../../client/vault/restore.ts";
import { notify, t } from "../../basics/text.ts";
import { protectionIdOn } from "../../platform/documents.ts";
import { isCheckDue, runCheck, showReport } from "../../self-check/check.tsx";
import { ask } from "../../ui/dialogs.tsx";
import type { Keeper } from "../keeper.ts";
import { unpair } from "../pairing.ts";
import { previewProtect } from "./protect-preview.ts";

export const nameOf = (sceneId: string): string => game.scenes.get(sceneId)?.name ?? "";
export const bullets = (lines: readonly string[]): preact.JSX.Element => (
  <ul>
    {lines.map((line) => (
      <li>{line}</li>
    ))}
  </ul>
);

export function saveRecoveryKey({ replica }: Keeper): void {
  const text = `${t("keyFile", { world: game.world.id })}\n\n${replica.overview!.recoveryKey}\n`;
  foundry.utils.saveDataToFile(text, "text/plain", `keyhole-recovery-key-${game.world.id}.txt`);
}

export async function protect(keeper: Keeper, sceneId: string): Promise<void> {
  const { npcs, readable, changes, hasVideo } = previewProtect(sceneId);
  const name = nameOf(sceneId);
  const isFirst = !keeper.replica.overview!.protections.some(({ isScratch }) => !isScratch);
  const form = await ask({
    title: t("protectTitle", { name }),
    yes: t("protect"),
    no: t("cancel"),
    body: (
      <>
        <p>{t("protectIntro")}</p>
        {npcs.length > 0 && <h4>{t("protectNpcs")}</h4>}
        <div class="keyhole-choices">
          {npcs.map((npc) => (
            <label>
              <input type="checkbox" name={npc.id} defaultChecked /> {npc.name}
            </label>
          ))}
        </div>
        {hasVideo && (
          <fieldset class="keyhole-field">
            <legend>{t("videoQuestion")}</legend>
            {(["still", "moving"] as const).map((choice) => (
              <label>
                <input type="radio" name="video" value={choice} defaultChecked={choice === "still"} />{" "}
                {t(`video-${choice}`)}
              </label>
            ))}
          </fieldset>
        )}
        <h4>{t("protectReadable")}</h4>
        {bullets(readable)}
        <h4>{t("protectChanges")}</h4>
        {bullets(changes)}
        {isFirst && <p>{t("protectKey")}</p>}
      </>
    ),
  });
  if (form === null) return;
  const report = isCheckDue() ? await runCheck(keeper) : null;
  if (report?.limits.includes("protect")) return showReport(report);
  if (isFirst) saveRecoveryKey(keeper);
  await keeper.transfers.protect(sceneId, {
    showsVideo: form.get("video") === "moving",
    exemptActors: npcs.filter(({ id }) => !form.has(id)).map(({ id }) => id),
  });
  notify("info", t("protected", { name }));
  if (report && report.limits.length > 0) await showReport(report);
}

export function notifyReleased({ missing, changed }: Shortfall, name: string): void {
  if (missing.length > 0) notify("warn", t("releasedShort", { name, count: missing.length }));
  else if (changed.length > 0) notify("warn", t("releasedChanged", { name, count: changed.length }));
  else notify("info", t("released", { name }));
}

async function releaseNow(keeper: Keeper, protection: ProtectionSummary): Promise<void> {
  const name = nameOf(protection.scene) || protection.name;
  const accepts = async ({ missing }: Shortfall): Promise<boolean> => {
    const body = (
      <>
        <p>{t("refusedQuestion", { count: missing.length })}</p>
        {bullets(missing.slice(0, 10))}
      </>
    );
    return (
      (await ask({ title: t("releaseTitle", { name }), body, yes: t("finishAnyway"), no: t("stopHere") })) !== null
    );
  };
  notifyReleased(await keeper.transfers.release(protection, accepts), name);
}

export async function release(keeper: Keeper, protection: ProtectionSummary): Promise<void> {
  const title = t("releaseTitle", { name: nameOf(protection.scene) || protection.name });
  const hasConflict = keeper.replica.overview!.conflicts.some((conflict) => conflict.protection === protection.id);
  const isUnsettled = hasConflict || (keeper.mirror.exposed.get(protection.scene) ?? 0) > 0;
  // A release that was cut has been agreed to already.
  const isAgreed =
    protection.phase === "releasing" ||
    (await ask({
      title,
      body: (
        <>
          <p>{t("releaseQuestion")}</p>
          {!isActive(protection.phase) && <p>{t("releaseAgain")}</p>}
          {isUnsettled && <p>{t("releaseUnsettled")}</p>}
        </>
      ),
      yes: t("release"),
      no: t("cancel"),
    }));
  if (isAgreed) await releaseNow(keeper, protection);
}

/** Scenes over which Foundry and the vault disagree are left for the keeper to settle. */
export async function releaseEverything(keeper: Keeper): Promise<void> {
  if (
    !(await ask({
      title: t("releaseAll"),
      body: <p>{t("releaseAllQuestion")}</p>,
      yes: t("releaseAll"),
      no: t("cancel"),
    }))
  )
    return;
  for (const protection of keeper.replica.overview!.protections) {
    const status = keeper.statusOf(protection.scene);
    const isThisOne = "protection" in status && status.protection.id === protection.id;
    if (isThisOne && status.is !== "disputed" && status.is !== "outdated") await releaseNow(keeper, protection);
  }
  const left = keeper.replica.overview!.protections.filter(({ phase }) => isActive(phase)).map(({ name }) => name);
  if (left.length > 0) notify("warn", t("notAllReleased", { names: left }));
}

/** A copied world gets its scenes back and goes its own way. The original's vault is only read. */
export async function detachCopy(keeper: Keeper): Promise<void> {
  if (!(await ask({ title: t("isCopy"), body: <p>{t("isCopyQuestion")}</p>, yes: t("isCopy"), no: t("cancel") })))
    return;
  const known = keeper.replica.overview!.protections;
  for (const { id, name } of game.scenes.filter((scene) =>
    known.some((protection) => protection.id === protectionIdOn(scene.id)),
  )) {
    notifyReleased(
      await keeper.transfers.restoreFrom(
        id,
        protectionIdOn(id)!,
        await keeper.transfers.readVault(protectionIdOn(id)!),
      ),
      name,
    );
  }
  await unpair(keeper);
}
