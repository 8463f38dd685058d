import { isActive } from "../../../schemas/foundry-data/documents.ts";
import type { ProtectionSummary, VaultOverview } from "../../../schemas/wire/messages.ts";

/** How Foundry's scene and the vault's stand to each other. All but the first four are for the keeper to settle. */
export type Standing =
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
  | { readonly is: "unknown"; readonly mark: string };

/** `mark` is null if Foundry has no such scene. */
export function standingOf(sceneId: string, mark: string | undefined | null, { protections }: VaultOverview): Standing {
  const protection = protections.find(({ scene, phase }) => scene === sceneId && isActive(phase));
  if (protection === undefined) {
    if (!mark) return { is: "open" };
    const past = protections.find(({ id }) => id === mark);
    return past ? { is: "released", protection: past } : { is: "unknown", mark };
  }
  if (mark === null) return { is: "missing", protection };
  const isMarked = mark === protection.id;
  // A protection is journalled just before its mark is set.
  if (protection.phase === "uploading" && (isMarked || !mark)) return { is: "protecting", protection };
  if (!isMarked) return { is: "disputed", protection };
  if (protection.phase === "releasing") return { is: "releasing", protection };
  return { is: protection.phase === "protected" ? "protected" : "protecting", protection };
}

/** The protection that both sides agree the scene is under, if any. */
export const agreedIn = (standing: Standing): ProtectionSummary | undefined =>
  standing.is === "protected" || standing.is === "protecting" || standing.is === "releasing"
    ? standing.protection
    : undefined;
