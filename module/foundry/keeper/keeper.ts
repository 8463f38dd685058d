// A keeper's browser: its link to the authority, and what it knows from there.
import type {
  Admission,
  KeeperCommand,
  KeeperMessage,
  KeeperReply,
  Player,
  ProtectionSummary,
} from "../../../schemas/wire/messages.ts";
import { reasonOf } from "../../../schemas/wire/reasons.ts";
import { KeeperClient } from "../../client/connection/keeper-client.ts";
import { Undelivered, type LinkStatus } from "../../client/connection/link.ts";
import { protectionStatusOf, type ProtectionStatus } from "../../client/vault/protection-status.ts";
import type { RecoveryCopies } from "../../client/vault/recovery-copies.ts";
import { VaultReplica } from "../../client/vault/vault-replica.ts";
import { ContestBook } from "../../client/view/contest-book.ts";
import { browserStore, storeInBrowser } from "../basics/browser-store.ts";
import { explain, inBackground, notify, t } from "../basics/text.ts";
import { TrackerSync } from "../combat/tracker-sync.ts";
import { authorityUrl } from "../connection/address.ts";
import { ConnectionDiagnosis } from "../connection/diagnosis.ts";
import { showNewDice } from "../contests/duties.ts";
import { announceWaiting } from "../contests/waiting.ts";
import { protectionIdOn, sceneOfProtection } from "../platform/documents.ts";
import { ACTIVITY, withoutPositions } from "../platform/socket/activity.ts";
import { announce, onMessage, TROUBLES, type Trouble } from "../platform/socket/messages.ts";
import {
  interceptInbound,
  interceptOutbound,
  onReconnect,
  TRANSFER,
  watchInbound,
  type WriteResponse,
} from "../platform/socket/socket.ts";
import { failSocketlibCall, refuseSocketlibCall } from "../platform/socket/socketlib.ts";
import { idOf } from "../platform/socket/write-requests.ts";
import { limitCombatants, refuseIfLimited } from "../self-check/enforcement.ts";
import { verdictsIn, type Verdicts } from "../self-check/player-verdicts.ts";
import { Guard } from "./guard/guard.tsx";
import { LatestMessages } from "./latest-messages.ts";
import { dutiesOf, startDuties } from "./play/duties.ts";
import { announceListenings, RegionNotices } from "./play/notices.ts";
import { actorTraits, ROSTER_HOOKS, seats } from "./play/roster.ts";
import { noteSheets } from "./play/sheet-reports.ts";
import { Uploads } from "./play/uploads.ts";
import { Transfers } from "./transfer/transfers.ts";
import { copiesOf } from "./vault-sync/copies.ts";
import { LocalDocumentSync } from "./vault-sync/local-document-sync.ts";
import { OpenSceneSheets } from "./vault-sync/open-scene-sheets.ts";
import { StoredEdits } from "./vault-sync/stored-edits.ts";
import { WriteRouter, type Vaulted } from "./vault-sync/write-router.ts";

export class Keeper {
  status: LinkStatus | null = null;
  frozenBy: string | null = null;
  /** How far the self-check has come, while it runs. */
  checking: number | null = null;
  players: readonly Player[] = [];
  readonly table = new ContestBook();
  /** What each player's browser last said of itself. */
  readonly reports = new Map<string, Trouble>();
  readonly playerChecks = new Map<string, Verdicts>();
  readonly diagnosis = new ConnectionDiagnosis(() => this.changed());
  readonly news = new LatestMessages();
  readonly fights = new TrackerSync(this);
  readonly notices = new RegionNotices(this);
  readonly uploads = new Uploads(
    (command) => this.command(command),
    () => this.changed(),
  );
  readonly storedEdits = new StoredEdits();
  readonly duties = dutiesOf(this);
  readonly replica: VaultReplica;
  readonly mirror: LocalDocumentSync;
  readonly guard: Guard;
  readonly copies: RecoveryCopies;
  readonly transfers: Transfers;
  private readonly openSceneSheets: OpenSceneSheets;
  private readonly writeRouter: WriteRouter;
  private client: KeeperClient | null = null;
  private connectedTo: string | null = null;
  private hasGreeted = false;
  private sentRoster = "";

  constructor(readonly changed: () => void) {
    this.replica = new VaultReplica((command) => this.command(command), {
      onChange: (protection, keys) => this.show(protection, keys),
      onRefused: (reason) => notify("error", t("notSaved", { reason })),
      onUnsaved: (unsaved) => {
        this.storedEdits.keep(unsaved);
        changed();
      },
      onUndelivered: changed,
    });
    this.mirror = new LocalDocumentSync(this.replica, () => {
      this.sendRoster();
      changed();
    });
    this.guard = new Guard(this.replica);
    this.copies = copiesOf(this.replica, changed);
    this.transfers = new Transfers(this);
    const vaulted: Vaulted = {
      replica: this.replica,
      mirror: this.mirror,
      whyFrozen: (protection) => this.whyFrozen(protection),
      onCastChange: () => this.transfers.reconcileActors(),
    };
    this.writeRouter = new WriteRouter(vaulted);
    this.openSceneSheets = new OpenSceneSheets(vaulted);
  }

  start(): void {
    const { writeRouter, openSceneSheets, guard } = this;
    interceptOutbound({
      ignores: (request) => {
        const { parentUuid, [TRANSFER]: isTransfer } = request.operation;
        if (isTransfer) return !parentUuid;
        // The live parent of a write to an unlinked token holds the token's whole actor, which may be vaulted.
        const mayHoldActor = parentUuid?.includes(".Token.") && this.replica.active.length > 0;
        return !mayHoldActor && ![writeRouter, openSceneSheets, guard].some((each) => each.concerns(request));
      },
      write: async (request, send, applied) => {
        // A transfer's write is only stripped of its live parent, which holds the local documents.
        if (request.operation[TRANSFER]) return send(request);
        refuseIfLimited(this, request);
        const guarded: typeof send = (rest) => (guard.concerns(rest) ? guard.write(rest, send) : send(rest));
        const withoutSheets: typeof send = (rest) =>
          openSceneSheets.concerns(rest) ? openSceneSheets.write(rest, guarded, applied) : guarded(rest);
        return writeRouter.concerns(request)
          ? writeRouter.write(request, withoutSheets, applied)
          : withoutSheets(request);
      },
      other(event, values) {
        const rest = withoutPositions(event, values);
        return !rest || event === ACTIVITY || guard.allows(event, rest) ? rest : failSocketlibCall(event, rest);
      },
    });
    interceptInbound({
      admits(event, values) {
        const isAdmitted = guard.admits(event, values);
        if (!isAdmitted) refuseSocketlibCall(event, values);
        return isAdmitted;
      },
      allowsReply: (values) => guard.allows(null, values),
    });
    guard.unsentCards.start();
    this.fights.start();
    limitCombatants();
    watchInbound((response) => this.notice(response));
    onReconnect(() => {
      this.mirror.showAfresh();
      if (this.isReady) this.catchUp();
    });
    startDuties(this);
    onMessage((message, sender) => this.hear(message, sender));
    for (const hook of ROSTER_HOOKS) Hooks.on(hook as "updateUser", () => this.sendRoster());
    Hooks.on("pauseGame", () => this.sendRoster());
    Hooks.on("userConnected", (user) => {
      for (const said of [this.reports, this.playerChecks]) said.delete(user.id!);
    });
    addEventListener("beforeunload", (event) => {
      const hasUnsaved = this.replica.unsavedCount + this.copies.behind.length > 0;
      if (hasUnsaved || this.duties.hasUnapplied || this.transfers.running) event.preventDefault();
    });
    // A browser may skip the first, and may be too late to send anything in the second.
    for (const event of ["beforeunload", "pagehide"]) addEventListener(event, () => this.copies.shareBehind());
    this.connect();
  }

  /** With the credential that this browser has, unless it is already connected there. */
  connect(): void {
    const [url, { credential }] = [authorityUrl(), browserStore()];
    if (url !== null && credential !== undefined && url !== this.connectedTo) void this.open(url, { credential });
    this.changed();
  }

  /** Resolves to how the first attempt went. */
  open(url: string, admission: Admission): Promise<LinkStatus> {
    const { promise, resolve } = Promise.withResolvers<LinkStatus>();
    this.close();
    this.connectedTo = url;
    this.client = new KeeperClient(url, admission, {
      onStatus: (status) => {
        this.status = status;
        resolve(this.status);
        this.diagnosis.note(status);
        this.duties.interrupt();
        this.hasGreeted = false;
        this.frozenBy = null;
        if (status.state !== "connected") this.transfers.interrupt();
        if (status.state === "refused" && status.reason.code === "unknownCredential") this.connectedTo = null;
        this.changed();
      },
      onMessage: (message) => this.receive(message),
    });
    return promise;
  }

  close(): void {
    this.client?.close();
    this.diagnosis.forget();
    this.duties.forget();
    [this.client, this.connectedTo, this.status, this.hasGreeted] = [null, null, null, false];
  }

  command(command: KeeperCommand): Promise<KeeperReply> {
    if (this.client === null) return Promise.reject(new Undelivered(t("notConnected")));
    return this.client
      .command(command)
      .catch((error: Error) => Promise.reject(Object.assign(error, { message: explain(reasonOf(error)) })));
  }

  /** The vault belongs to a world of another name: this one may be a copy, and must not touch it unasked. */
  get isOtherWorld(): boolean {
    const claimed = this.replica.overview?.foundryWorld;
    return claimed !== undefined && claimed !== "" && claimed !== game.world.id;
  }

  get hasCredential(): boolean {
    return authorityUrl() !== null && browserStore().credential !== undefined;
  }

  get isPaired(): boolean {
    return this.hasCredential && this.status?.state !== "refused";
  }

  /** Edits that are not in the vault. Until it connects, this tab has not taken over those of tabs that were closed. */
  get unsavedCount(): number {
    const stored = this.isReady ? [] : this.storedEdits.all().filter(({ protection }) => sceneOfProtection(protection));
    return Math.max(this.replica.unsavedCount, stored.length);
  }

  get isReady(): boolean {
    return this.status?.state === "connected" && this.hasGreeted;
  }

  statusOf(sceneId: string): ProtectionStatus {
    const protectionId = game.scenes.has(sceneId) ? protectionIdOn(sceneId) : null;
    if (!this.replica.overview) return protectionId ? { is: "unknown", protectionId: protectionId } : { is: "open" };
    const status = protectionStatusOf(sceneId, protectionId, this.replica.overview);
    const isOutdated = status.is === "protected" && this.copies.aheadOf(status.protection.id) !== undefined;
    return isOutdated ? { ...status, is: "outdated" } : status;
  }

  /** Whether this browser has the whole scene, and may edit it. */
  isAtRest(sceneId: string): boolean {
    const status = this.statusOf(sceneId);
    if (this.transfers.running) return false;
    return status.is === "protected" ? this.whyFrozen(status.protection.id) === null : status.is === "open";
  }

  /** Resolves once every edit has been answered, and this browser shows what the vault holds. */
  async settled(): Promise<void> {
    await this.mirror.editsKept();
    await this.replica.settled();
    await this.mirror.settled();
  }

  whyFrozen(protection: string): string | null {
    if (!this.isReady || this.frozenBy !== null) return t("frozenOffline");
    const summary = this.replica.active.find(({ id }) => id === protection);
    if (summary && summary.generation !== game.release.generation) return t("frozenUpgraded");
    const isProtected = summary !== undefined && this.statusOf(summary.scene).is === "protected";
    return isProtected && this.replica.isShown(protection) ? null : t("frozenMoving");
  }

  private receive(message: KeeperMessage): void {
    if (message.kind === "Paired") inBackground(storeInBrowser({ credential: message.credential }));
    if (message.kind === "TruePlayers") this.players = message.players;
    if (message.kind === "TrueContests") {
      if (this.news.latest("TrueContests")) {
        showNewDice(this.table.contests, message);
        announceWaiting(this.table.contests, message);
      }
      this.table.apply(message);
    }
    if (!this.isOtherWorld) this.duties.receive(message);
    if (message.kind === "Alterations" && message.alterations.length > 0) notify("warn", t("alteredNotice"));
    if (message.kind === "TrueListenings") announceListenings(this.news.latest("TrueListenings"), message);
    this.news.keep(message);
    if (message.kind === "Notices" && !this.isOtherWorld) this.notices.show(message.notices);
    if (message.kind === "FilesInUse" && !this.isOtherWorld) this.uploads.show(message.files);
    if (message.kind === "Frozen" || message.kind === "Thawed")
      this.frozenBy = "cause" in message ? explain(message.cause) : null;
    if (message.kind === "Placements") return this.replica.showPlacements(message);
    if (message.kind === "VaultOverview") {
      if (!this.hasGreeted) this.replica.reconnected();
      if (message.foundryWorld === game.world.id) this.replica.showOverview(message);
      else this.replica.overview = message;
      if (message.foundryWorld === "") inBackground(this.command({ kind: "ClaimWorld", foundryWorld: game.world.id }));
      else if (!this.hasGreeted && !this.isOtherWorld) this.greet(message.recoveryKey);
    }
    this.changed();
  }

  private greet(recoveryKey: string): void {
    this.hasGreeted = true;
    this.sentRoster = "";
    this.sendRoster();
    noteSheets(this);
    this.uploads.lookAgain();
    const { recoveryKeys = [] } = browserStore();
    inBackground(storeInBrowser({ recoveryKeys: [...new Set([recoveryKey, ...recoveryKeys])] }));
    // Edits that a tab was closed on go along with this tab's own that could not be delivered.
    const { replica } = this;
    const isKnown = (protection: string): boolean => replica.overview!.protections.some(({ id }) => id === protection);
    replica.save(this.storedEdits.takeOver((edit) => isKnown(edit.protection) && !replica.isUnsaved(edit)));
    inBackground(this.settled().then(() => this.guard.unsentCards.restore()));
    this.catchUp();
  }

  /** What may have been missed, or left half done, while either connection was down. */
  private catchUp(): void {
    announce({ type: "roll-call" });
    inBackground(
      this.settled()
        .then(() => this.transfers.finishReleases())
        .then(() => this.transfers.reconcileActors()),
    );
  }

  private sendRoster(): void {
    const [players, actors] = [seats(), actorTraits()];
    const roster = JSON.stringify([players, actors, game.paused]);
    if (!this.isReady || roster === this.sentRoster) return;
    this.sentRoster = roster;
    inBackground(
      Promise.all([
        this.command({ kind: "SetActors", actors }),
        this.command({ kind: "SetRoster", players }),
        this.command({ kind: "SetPaused", paused: game.paused }),
      ]),
    );
  }

  private show(summary: ProtectionSummary, keys: readonly string[] | null): void {
    this.copies.noteChange(summary.id, keys);
    // A transfer in this tab shows the scene when it ends.
    if (this.transfers.isMoving(summary)) return;
    if (keys === null) this.mirror.showScene(summary.scene, summary.actors);
    else this.mirror.showDocuments(summary.id, summary.scene, keys);
  }

  /** Another tab's transfer deletes what this one must keep, and creates what it has. So it is read afresh instead. */
  private notice(response: WriteResponse): void {
    const { type, operation } = response;
    const ids = (response.result ?? []).map(idOf);
    const sceneIds = type === "Scene" ? ids : [operation.parentUuid?.split(".")[1] ?? ""];
    // A player can pass any option too, and must not be able to hide a write with it.
    if (operation[TRANSFER] && game.users.get(response.userId ?? "")?.isGM) response.result = [];
    else if (
      protectionIdOn(sceneIds[0]) === undefined ? !this.openSceneSheets.isSheetWrite(response) : type === "Scene"
    )
      return;
    for (const sceneId of sceneIds) this.mirror.showScene(sceneId, type === "Actor" ? ids : []);
  }

  private hear({ type, trouble, challenge, verdicts }: Partial<Record<string, unknown>>, sender: string): void {
    if (type === "checked") {
      this.playerChecks.set(sender, verdictsIn(verdicts));
      this.changed();
    }
    if (type !== "report") return;
    this.reports.set(sender, TROUBLES.find((each) => each === trouble) ?? "refused");
    const isPlayer = game.users.get(sender)?.isGM === false;
    if (isPlayer && this.isReady && typeof challenge === "string" && challenge.length <= 64) {
      inBackground(this.command({ kind: "Vouch", challenge, player: sender }));
    }
    this.changed();
  }
}
