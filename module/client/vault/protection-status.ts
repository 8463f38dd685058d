import { isActive } from "../../../schemas/foundry-data/documents.ts";
import type { ProtectionSummary, VaultOverview } from "../../../schemas/wire/messages.ts";

/** How Foundry's scene and the vault's stand to each other. All but the first four are for the keeper to settle. */
export type ProtectionStatus =
  | { readonly is: "open" }
  | { readonly is: "protected" | "protecting" | "releasing"; readonly protection: ProtectionSummary }
  /** The vault holds the scene, and Foundry has a version from before or after that. */
  | { readonly is: "disputed"; readonly protection: ProtectionSummary }
  /** The copy in the world's folder is newer than the vault, whose data must have been set back. */
  | { readonly is: "outdated"; readonly protection: ProtectionSummary }
  /** The vault holds the scene, and Foundry no longer has it. */
  | { readonly is: "missing"; readonly protection: ProtectionSummary }
  /** Foundry has the empty shell of a scene that the vault has already given back. */
  | { readonly is: "released"; readonly protection: ProtectionSummary }
  /** Foundry has an empty shell, and this vault has never heard of it. */
  | { readonly is: "unknown"; readonly protectionId: string };

/** `protectionId` is from the flag on Foundry's scene, and is null if Foundry has no such scene. */
export function protectionStatusOf(
  sceneId: string,
  protectionId: string | undefined | null,
  { protections }: VaultOverview,
): ProtectionStatus {
  const protection = protections.find(({ scene, phase }) => scene === sceneId && isActive(phase));
  if (protection === undefined) {
    if (!protectionId) return { is: "open" };
    const past = protections.find(({ id }) => id === protectionId);
    return past ? { is: "released", protection: past } : { is: "unknown", protectionId };
  }
  if (protectionId === null) return { is: "missing", protection };
  const isFlagged = protectionId === protection.id;
  // A protection is journalled just before the scene's flag is set.
  if (protection.phase === "uploading" && (isFlagged || !protectionId)) return { is: "protecting", protection };
  if (!isFlagged) return { is: "disputed", protection };
  if (protection.phase === "releasing") return { is: "releasing", protection };
  return { is: protection.phase === "protected" ? "protected" : "protecting", protection };
}

/** The protection that both sides agree the scene is under, if any. */
export const agreedProtectionOf = (status: ProtectionStatus): ProtectionSummary | undefined =>
  status.is === "protected" || status.is === "protecting" || status.is === "releasing" ? status.protection : undefined;
