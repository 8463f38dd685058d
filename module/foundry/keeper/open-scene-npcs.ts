// The keeper's writes to vaulted NPCs' tokens on open scenes. `token-sheets.ts` says where each part is kept.
import { ACTORS, keyOf, partsOf, SCENE_KEY, type Data } from "../../../schemas/documents.ts";
import { database } from "../platform/database.ts";
import { documentAt, markOn } from "../platform/documents.ts";
import { answerTo, type Send, type WriteRequest, type WriteResponse } from "../platform/socket.ts";
import { inBackground } from "../text.ts";
import { writableOf, type Vaulted } from "./rerouting.ts";
import { entriesOf, entriesWithIds, fieldOf, rootOf, withEntries } from "./routes.ts";
import {
  flagsWithout,
  flagsWithSheetOf,
  tokenAt,
  tokensWithSheetsIn,
  withDelta,
  withSheet,
  type TokenAddress,
} from "./token-sheets.ts";

const REPLACING = { diff: false, recursive: false, noHook: true };

const isDelta = (key: string): boolean => fieldOf(key) === "delta";

const tokensIn = (scene: Data): Data[] => (Array.isArray(scene.tokens) ? (scene.tokens as Data[]) : []);

async function handOver(actorId: string, token: TokenAddress): Promise<void> {
  const { sceneId, tokenId } = token;
  const isHeld = tokensWithSheetsIn(actorId).some((each) => each.sceneId === sceneId && each.tokenId === tokenId);
  // While Foundry and the vault disagree, this browser may show an actor that is in neither.
  if (!isHeld || (markOn(sceneId) === undefined && (await database.actors([actorId])).length === 0)) return;
  const stored = tokensIn((await database.scene(sceneId)) ?? {}).find(({ _id }) => _id === tokenId);
  const { delta } = withSheet(sceneId, stored ?? tokenAt(token) ?? {});
  await documentAt(sceneId, keyOf("tokens", tokenId))?.update({ delta }, REPLACING);
  await documentAt("", keyOf(ACTORS, actorId))!.update({ flags: flagsWithout(actorId, token) }, REPLACING);
}

export class OpenSceneNpcs {
  private handed = "";
  private handing: Promise<void> = Promise.resolve();

  constructor(private readonly vaulted: Vaulted) {}

  /** Any write inside a scene that has such a token counts, since its live parent holds the sheets. */
  concerns(request: WriteRequest): boolean {
    const { type, operation } = request;
    const [parentType, sceneId = ""] = operation.parentUuid?.split(".") ?? [];
    if (this.vaulted.shelf.active.length === 0 || operation.pack) return false;
    const entries = entriesOf(request) as Data[];
    if (type === "Scene") return entries.flatMap(tokensIn).some(({ actorId }) => this.isVaulted(actorId));
    if (parentType !== "Scene" || markOn(sceneId) !== undefined) return false;
    const tokens = [...(game.scenes.get(sceneId)?.tokens ?? []), ...(type === "Token" ? entries : [])];
    return tokens.some(({ actorId }) => this.isVaulted(actorId));
  }

  /** Foundry's server lets any player write to a token whose actor it lacks, and what they write there must not stay. */
  isSheetWrite({ type, operation, result = [] }: WriteResponse): boolean {
    const [, sceneId = "", parentType] = operation.parentUuid?.split(".") ?? [];
    const isOfSheet = parentType === "Token" || (type === "Token" && result.flatMap(Object.keys).some(isDelta));
    return isOfSheet && (game.scenes.get(sceneId)?.tokens.some(({ actorId }) => this.isVaulted(actorId)) ?? false);
  }

  async write(request: WriteRequest, send: Send, applied: Promise<void>): Promise<WriteResponse> {
    const root = rootOf(request, "");
    if (request.type === "Scene") return this.writeScenes(request, send, applied);
    if (!root || root.key === SCENE_KEY || partsOf(root.key).collection !== "tokens") return send(request);
    if (root.isWhole) return this.writeTokens(request, root.sceneId, send, applied);

    const token = { sceneId: root.sceneId, tokenId: partsOf(root.key).id };
    const { actorId } = tokenAt(token) ?? {};
    if (!this.isVaulted(actorId)) return send(request);
    this.keepSoon(token, this.holderOf(actorId), applied);
    const result = entriesWithIds(request);
    return answerTo(withEntries(request, result), result);
  }

  /** Gives each sheet to its token once it is safe there: the NPC has been released, or the scene has been protected. */
  changed(isAtRest: (sceneId: string) => boolean): void {
    const due = game.actors.contents.flatMap(({ id }) =>
      tokensWithSheetsIn(id)
        .filter(({ sceneId }) => isAtRest(sceneId) && (markOn(sceneId) ?? !this.isVaulted(id)))
        .map((token) => [id, token] as const),
    );
    if (JSON.stringify(due) === this.handed || !game.users.activeGM?.isSelf) return;
    this.handed = JSON.stringify(due);
    const done = this.handing.then(async () => {
      for (const [actorId, token] of due) await handOver(actorId, token);
    });
    this.handing = done.catch(() => undefined);
    inBackground(done);
  }

  private isVaulted(actorId: unknown): actorId is string {
    return typeof actorId === "string" && this.vaulted.mirror.holdersOf(actorId).length > 0;
  }

  private holderOf(actorId: string): string {
    return writableOf(this.vaulted, this.vaulted.mirror.holdersOf(actorId));
  }

  /** What Foundry may have of a token's data or changes, and the protection that takes the rest, if there is any. */
  private split(sceneId: string, entry: Data): { shared: Data; protection?: string } {
    const { actorId } = { ...tokenAt({ sceneId, tokenId: entry._id as string }), ...entry };
    if (!this.isVaulted(actorId) || !Object.keys(entry).some((key) => isDelta(key) && entry[key])) {
      return { shared: entry };
    }
    const shared = Object.fromEntries(Object.entries(entry).filter(([key]) => !isDelta(key)));
    return { shared, protection: this.holderOf(actorId) };
  }

  private async writeTokens(
    request: WriteRequest,
    sceneId: string,
    send: Send,
    applied: Promise<void>,
  ): Promise<WriteResponse> {
    if (request.action === "delete") return send(request);
    const entries = entriesOf(request) as Data[];
    const parts = entries.map((entry) => this.split(sceneId, entry));
    const shared = parts.map((each) => each.shared);
    const response = await send(withEntries(request, shared));
    if (response.error || parts.every(({ protection }) => !protection)) return response;
    const result = entries.map((entry, index) => {
      const { protection } = parts[index]!;
      const stored = request.action === "create" ? (response.result![index] as Data) : undefined;
      if (protection) this.keepSoon({ sceneId, tokenId: (stored ?? entry)._id as string }, protection, applied);
      return stored ? withDelta(stored, protection && entry.delta) : entry;
    });
    return answerTo(withEntries(request, result), result);
  }

  /** A duplicate, and a change of size, carry all of a scene's tokens. */
  private async writeScenes(request: WriteRequest, send: Send, applied: Promise<void>): Promise<WriteResponse> {
    const scenes = entriesOf(request) as Data[];
    const parts = scenes.map((scene) => tokensIn(scene).map((token) => this.split(scene._id as string, token)));
    const shared = scenes.map((scene, index) =>
      "tokens" in scene ? { ...scene, tokens: parts[index]!.map((each) => each.shared) } : scene,
    );
    const response = await send(withEntries(request, shared));
    const result = (response.result as Data[] | undefined)?.map((stored, index) => {
      if (!("tokens" in stored)) return stored;
      const tokens = tokensIn(stored).map((token, place) => {
        const { protection } = parts[index]?.[place] ?? {};
        if (!protection) return token;
        this.keepSoon({ sceneId: stored._id as string, tokenId: token._id as string }, protection, applied);
        return withDelta(token, tokensIn(scenes[index]!)[place]!.delta);
      });
      return { ...stored, tokens };
    });
    return { ...response, result };
  }

  private keepSoon(token: TokenAddress, protection: string, applied: Promise<void>): void {
    const { shelf, mirror } = this.vaulted;
    mirror.afterEdit({ sceneId: token.sceneId, key: keyOf("tokens", token.tokenId) }, applied, () => {
      const { actorId } = tokenAt(token) ?? {};
      if (!this.isVaulted(actorId)) return;
      const key = keyOf(ACTORS, actorId);
      const actor = documentAt("", key)!;
      actor.updateSource({ flags: flagsWithSheetOf(actorId, token) }, { recursive: false });
      shelf.write(protection, key, actor.toObject(), false);
    });
  }
}
