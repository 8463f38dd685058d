// The keeper's writes to vaulted NPCs' tokens on open scenes. `token-sheets.ts` says where each part is kept.
import { ACTORS, keyOf, partsOf, type Data } from "../../../../schemas/foundry-data/documents.ts";
import { inBackground, t } from "../../basics/text.ts";
import { documentAt, protectionIdOn } from "../../platform/documents.ts";
import {
  watchInbound,
  type Send,
  type WriteRequest,
  type WriteResponse,
  type WriteStage,
} from "../../platform/socket/socket.ts";
import {
  answerWith,
  entriesOf,
  entriesWithIds,
  fieldOf,
  rootOf,
  withEntries,
} from "../../platform/socket/write-requests.ts";
import { flagsWithSheetOf, heldSheets, isAt, tokenAt, withDelta, type TokenAddress } from "./token-sheets.ts";
import type { VaultSync } from "./vault-sync.ts";

export const REPLACING = { diff: false, recursive: false, noHook: true };
/** An option that marks the write by which a token gets its sheet back. */
export const HAND_OVER = "keyholeHandOver";

/** The actor that takes a token's sheet, and its protection unless it has been released. */
interface Holder {
  readonly actorId: string;
  readonly protection: string | undefined;
}

const isDelta = (key: string): boolean => fieldOf(key) === "delta";

/** The key under which a scene's data, or a change to it, has its tokens, however that is spelt. */
const tokensKeyOf = (scene: Data): string | undefined => Object.keys(scene).find((key) => fieldOf(key) === "tokens");

function tokensIn(scene: Data): Data[] {
  const tokens = scene[tokensKeyOf(scene) ?? ""];
  return Array.isArray(tokens) ? (tokens as Data[]) : [];
}

export class OpenSceneSheets implements WriteStage {
  constructor(private readonly vault: VaultSync) {
    watchInbound((response) => {
      if (this.isSheetWrite(response)) vault.documents.showScene(response.operation.parentUuid!.split(".")[1]!, []);
    });
  }

  /** Any write inside a scene that has such a token counts, since its live parent holds the sheets. */
  concerns(request: WriteRequest): boolean {
    const { type, action, operation } = request;
    const [parentType, sceneId = ""] = operation.parentUuid?.split(".") ?? [];
    if (operation.pack) return false;
    const entries = action === "delete" ? [] : (entriesOf(request) as Data[]);
    const isVaulted = ({ actorId }: Data): boolean => this.isVaulted(actorId);
    if (type === "Scene")
      return entries.some((scene) => tokensKeyOf(scene) && (this.hasAny(scene._id) || tokensIn(scene).some(isVaulted)));
    const isOpen = parentType === "Scene" && protectionIdOn(sceneId) === undefined;
    return isOpen && (this.hasAny(sceneId) || (type === "Token" && entries.some(isVaulted)));
  }

  /** Foundry's server lets any player write to a token whose actor it lacks, and what they write there must not stay. */
  private isSheetWrite({ type, operation, result = [] }: WriteResponse): boolean {
    const [, sceneId, parentType] = operation.parentUuid?.split(".") ?? [];
    const isOfSheet = (key: string): boolean => ["delta", "actorId"].includes(fieldOf(key));
    const isToSheet = parentType === "Token" || (type === "Token" && result.flatMap(Object.keys).some(isOfSheet));
    return isToSheet && this.hasAny(sceneId);
  }

  async write(request: WriteRequest, send: Send, applied: Promise<void>): Promise<WriteResponse> {
    if (request.type === "Scene") return this.writeScenes(request, send, applied);
    const root = rootOf(request, "")!;
    const { collection, id: tokenId } = partsOf(root.key);
    if (collection !== "tokens" || request.operation[HAND_OVER]) return send(request);
    if (root.isWhole) return this.writeTokens(request, send, applied);

    const token = { sceneId: root.sceneId, tokenId };
    const holder = this.holderOf(token, tokenAt(token)?.actorId);
    if (holder === undefined) return send(request);
    this.keepSoon(token, holder, applied);
    return answerWith(request, entriesWithIds(request));
  }

  private isVaulted(actorId: unknown): actorId is string {
    return typeof actorId === "string" && this.vault.isVaulted(actorId);
  }

  private hasAny(sceneId: unknown): boolean {
    const tokens = game.scenes.get(sceneId as string)?.tokens.contents ?? [];
    if (protectionIdOn(sceneId as string) !== undefined) return false;
    return tokens.some(({ actorId }) => this.isVaulted(actorId)) || heldSheets().some((at) => at.sceneId === sceneId);
  }

  /** A released actor goes on taking a sheet until that has been handed over. Throws while the vault takes no edit. */
  private holderOf(token: TokenAddress, named: unknown): Holder | undefined {
    const held = heldSheets().find(isAt(token));
    if (held && held.actorId !== named) throw new Error(t("releaseToChangeActor"));
    if (!this.isVaulted(named)) return held && { actorId: held.actorId, protection: undefined };
    return { actorId: named, protection: this.vault.writableOf(this.vault.documents.holdersOf(named)) };
  }

  /** What Foundry may have of a token's data or changes, and what takes the rest, if there is any. */
  private split(sceneId: string, entry: Data): { shared: Data; holder?: Holder } {
    const token = { sceneId, tokenId: entry._id as string };
    const hasSheet = Object.keys(entry).some((key) => isDelta(key) && entry[key]);
    const holder =
      hasSheet || "actorId" in entry ? this.holderOf(token, { ...tokenAt(token), ...entry }.actorId) : undefined;
    if (!holder || !hasSheet) return { shared: entry };
    return { shared: Object.fromEntries(Object.entries(entry).filter(([key]) => !isDelta(key))), holder };
  }

  private async writeTokens(request: WriteRequest, send: Send, applied: Promise<void>): Promise<WriteResponse> {
    if (request.action === "delete") return send(request);
    const { sceneId } = rootOf(request, "")!;
    const entries = entriesOf(request) as Data[];
    const parts = entries.map((entry) => this.split(sceneId, entry));
    const shared = parts.map((each) => each.shared);
    const response = await send(withEntries(request, shared));
    if (response.error || parts.every(({ holder }) => !holder)) return response;
    const result = entries.map((entry, index) => {
      const { holder } = parts[index]!;
      const stored = request.action === "create" ? (response.result![index] as Data) : undefined;
      if (holder) this.keepSoon({ sceneId, tokenId: (stored ?? entry)._id as string }, holder, applied);
      return stored ? withDelta(stored, holder && entry.delta) : entry;
    });
    return answerWith(request, result);
  }

  /** A duplicate, an import and a change of size carry all of a scene's tokens. */
  private async writeScenes(request: WriteRequest, send: Send, applied: Promise<void>): Promise<WriteResponse> {
    const scenes = entriesOf(request) as Data[];
    const parts = scenes.map((scene) => tokensIn(scene).map((token) => this.split(scene._id as string, token)));
    const shared = scenes.map((scene, index) => {
      const key = tokensKeyOf(scene);
      if (key !== undefined && !Array.isArray(scene[key])) throw new Error(t("releaseToReplaceTokens"));
      return key === undefined ? scene : { ...scene, [key]: parts[index]!.map((each) => each.shared) };
    });
    const response = await send(withEntries(request, shared));
    const result = (response.result as Data[] | undefined)?.map((stored, index) => {
      const tokens = tokensIn(stored).map((token, place) => {
        const { holder } = parts[index]?.[place] ?? {};
        if (!holder) return token;
        this.keepSoon({ sceneId: stored._id as string, tokenId: token._id as string }, holder, applied);
        return withDelta(token, tokensIn(scenes[index]!)[place]!.delta);
      });
      return tokens.length > 0 ? { ...stored, [tokensKeyOf(stored)!]: tokens } : stored;
    });
    return { ...response, result };
  }

  private keepSoon(token: TokenAddress, { actorId, protection }: Holder, applied: Promise<void>): void {
    const { replica, documents } = this.vault;
    documents.afterEdit({ sceneId: token.sceneId, key: keyOf("tokens", token.tokenId) }, applied, () => {
      if (!tokenAt(token)) return;
      const key = keyOf(ACTORS, actorId);
      const [actor, flags] = [documentAt("", key)!, flagsWithSheetOf(actorId, token)];
      actor.updateSource({ flags }, { recursive: false });
      if (protection === undefined) inBackground(actor.update({ flags }, REPLACING));
      else replica.write(protection, key, actor.toObject(), false);
    });
  }
}
