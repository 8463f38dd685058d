// The keeper's browser holds every secret, and writes to a database that every player holds.
import type { Data } from "../../../schemas/documents.ts";
import type { Shelf } from "../../client/vault/shelf.ts";
import { readStoredDocument } from "../platform/database.ts";
import { ask } from "../platform/dialogs.tsx";
import { documentAt, isNamePublic, markOn } from "../platform/documents.ts";
import { answerTo, type Send, type WriteRequest, type WriteResponse } from "../platform/socket.ts";
import { restCardWithout } from "../system/rest-card.ts";
import { notify, t } from "../text.ts";
import { entriesOf, idOf, withEntries } from "./routes.ts";
import { secretWordsIn, systemIdsIn } from "./secret-words.ts";
import { copiesOfActors, secretsIn, type Secret } from "./secrets.ts";

/** What a keeper writes in these is their own text, and a link in it gives players nothing that they can open. */
const PROSE_TYPES = ["JournalEntry", "JournalEntryPage", "Folder"];
const NOTICE_GAP_MS = 5000;

const isSpeech = ({ rolls, flags, content, system, flavor }: Data): boolean =>
  [rolls, flags, system, flavor].every((part) => Object.keys(part ?? {}).length === 0) &&
  !/<(?!\/?(p|br)\s*\/?>)/.test(String(content));

/** Speech in an NPC's voice goes out under the name that players could read on its token. */
function withoutSpeaker(message: Data): Data {
  const { scene, token } = (message.speaker ?? {}) as Record<string, string | undefined>;
  const { name, displayName } = (scene && token && documentAt(scene, `tokens/${token}`)?.toObject()) || {};
  const alias = isNamePublic(displayName) ? name : t("aVoice");
  return { ...message, speaker: { scene: null, token: null, actor: null, alias } };
}

export class Guard {
  /** The self-check's way of answering "keep it secret" without a dialog. */
  refusesUnasked = false;
  /** Chat cards and fog that exist in this tab only. */
  private readonly unsent = new Set<string>();
  /** A later save of fog names only its document. */
  private readonly fogScenes = new Map<string, string>();
  private lastNotice = -Infinity;

  constructor(private readonly shelf: Shelf) {}

  private find(payload: unknown): Secret[] {
    return [...secretsIn(payload, this.shelf), ...secretWordsIn(payload, this.shelf)];
  }

  /** What a keeper types is their own to tell, so speech is looked at only for ids and for its speaker. */
  private secretsInMessage(message: Data): Secret[] {
    return [
      ...secretsIn(message, this.shelf),
      ...secretWordsIn(isSpeech(message) ? message.speaker : message, this.shelf),
    ];
  }

  /** As much of a new message as may go out with no question. */
  private publicPartOf(message: Data): Data {
    const { token, actor } = (message.speaker ?? {}) as Data;
    // The system signs a report of an NPC's wounds with its name alone, and that is not speech.
    if (isSpeech(message))
      return (token ?? actor) && this.secretsInMessage(message).length > 0 ? withoutSpeaker(message) : message;
    if (typeof message.content !== "string") return message;
    return { ...message, content: restCardWithout(message.content, (block) => this.find(block).length > 0) };
  }

  private secretsOf(request: WriteRequest): Secret[] {
    const { type, action, operation } = request;
    const entries = entriesOf(request);
    const [parentType, parentId] = operation.parentUuid?.split(".") ?? [];
    const isOpenScene = (id: unknown): boolean => game.scenes.has(id as string) && markOn(id as string) === undefined;
    // To put a vaulted actor's token on an open scene, or into its combat, is to show it.
    const isInTheOpen =
      (parentType === "Scene" && isOpenScene(parentId)) ||
      (type === "Scene" && action !== "create" && entries.every((entry) => isOpenScene(idOf(entry)))) ||
      (type === "Combatant" && action === "create" && (entries as Data[]).every(({ sceneId }) => isOpenScene(sceneId)));
    if (PROSE_TYPES.includes(type) || (isInTheOpen && !operation.pack)) return [];
    const copies = type === "Actor" && action === "create" ? copiesOfActors(entries as Data[], this.shelf) : [];
    // Deleting a stored document names only its id.
    return action === "delete" ? [] : [...this.find(request), ...copies];
  }

  private staysHere(request: WriteRequest, entry: Data | string): boolean {
    if (this.unsent.has(idOf(entry))) return true;
    if (request.action === "delete") return false;
    // Foundry saves a picture of all that the keeper's tokens have seen.
    if (request.type === "FogExploration")
      return markOn(((entry as Data).scene as string | undefined) ?? this.fogScenes.get(idOf(entry))) !== undefined;
    return request.type === "ChatMessage" && this.secretsInMessage(entry as Data).length > 0;
  }

  isUnsent(id: string): boolean {
    return this.unsent.has(id);
  }

  concerns(request: WriteRequest): boolean {
    if (request.type === "FogExploration") return game.scenes.some(({ id }) => markOn(id) !== undefined);
    if (request.type === "ChatMessage") return entriesOf(request).some((entry) => this.staysHere(request, entry));
    return this.secretsOf(request).length > 0;
  }

  async write(request: WriteRequest, send: Send): Promise<WriteResponse> {
    if (request.type === "ChatMessage" || request.type === "FogExploration") return this.keepBack(request, send);
    const secrets = this.secretsOf(request);
    const scene = secrets.find(({ is }) => is === "scene");
    if (scene) throw new Error(t("releaseToCopy", { name: scene.name }));
    const names = [...new Set(secrets.map(({ name }) => name))];
    const question = {
      title: t("guardTitle"),
      body: <p>{t("guardQuestion", { names })}</p>,
      yes: t("guardSend"),
      no: t("guardKeep"),
    };
    return !this.refusesUnasked && (await ask(question)) ? send(request) : answerTo(withEntries(request, []), []);
  }

  /** Any event that is not a write. */
  allows(values: unknown[]): boolean {
    const [secret] = this.find(values);
    if (secret) this.tell(t("guardStopped", { name: secret.name }));
    return secret === undefined;
  }

  /** A package's message or a query, which this browser would act on with a keeper's rights. */
  admits(event: string, values: unknown[]): boolean {
    const isPackages = /^(module|system)\./.test(event);
    // Foundry's server names the sender of a package's message, and a query's cannot be trusted.
    if (isPackages ? game.users.get(values.at(-1) as string)?.isGM : event !== "userQuery") return true;
    const [secret] = [...secretsIn(values, this.shelf), ...systemIdsIn(values, this.shelf)];
    if (secret) this.tell(t("guardRefused", { name: secret.name }));
    return secret === undefined;
  }

  private async keepBack(request: WriteRequest, send: Send): Promise<WriteResponse> {
    const isNew = request.action === "create";
    for (const id of request.type === "FogExploration" && !isNew ? entriesOf(request).map(idOf) : []) {
      if (!this.unsent.has(id)) this.fogScenes.set(id, (await readStoredDocument(request.type, id))?.scene as string);
    }
    const entries = entriesOf(request).map((entry) =>
      isNew && request.type === "ChatMessage" ? this.publicPartOf(entry as Data) : entry,
    );
    const forFoundry = entries.filter((entry) => !this.staysHere(request, entry));
    const here = entries
      .filter((entry) => !forFoundry.includes(entry))
      .map((entry) => (isNew ? { ...(entry as Data), _id: foundry.utils.randomID() } : entry));
    if (isNew) for (const entry of here) this.unsent.add(idOf(entry));
    if (request.type === "ChatMessage" && request.action !== "delete" && here.length > 0) this.tell(t("guardCard"));
    const response = forFoundry.length > 0 ? await send(withEntries(request, forFoundry)) : undefined;
    if (response?.error) return response;
    const result = [...here, ...(response?.result ?? [])];
    return answerTo(withEntries(request, result), result);
  }

  private tell(message: string): void {
    if (this.refusesUnasked || performance.now() - this.lastNotice < NOTICE_GAP_MS) return;
    this.lastNotice = performance.now();
    notify("info", message);
  }
}
