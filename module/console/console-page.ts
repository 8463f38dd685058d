import type { KeeperCommand, KeeperMessage, KeeperReply } from "../../schemas/wire/messages.ts";
import type { KeeperClient } from "../client/connection/keeper-client.ts";
import { ContestsReceived } from "../client/view/contests-received.ts";
import { Camera } from "./canvas/camera.ts";
import { KeeperControls } from "./keeper/controls.ts";
import { SceneDocuments } from "./keeper/documents.ts";
import { KeeperHalf } from "./keeper/keeper-half.ts";
import { RollList } from "./keeper/roll-list.tsx";
import { SecretDoors } from "./keeper/secret-doors.ts";
import { TimelineBar } from "./keeper/timeline-bar.tsx";
import { byId, flash, offer } from "./page/dom.ts";
import { recall, remember } from "./page/tab-storage.ts";
import { labelsOf } from "./page/wording.ts";
import { hasSeenWall } from "./player/explored.ts";
import { PlayerHalf } from "./player/player-half.tsx";

function showRefusal({ message }: Error): undefined {
  flash("truth-notice", `Not done: ${message}.`);
}

/** The console once a keeper is signed in. */
export class ConsolePage {
  private readonly viewer = byId<HTMLSelectElement>("viewer");
  private readonly credentials = new Map<string, string>();
  private readonly book = new ContestsReceived();
  private readonly controls: KeeperControls;
  private readonly rolls: RollList;
  private readonly keeperHalf: KeeperHalf;
  private readonly playerHalf: PlayerHalf;
  private readonly timelineBar = new TimelineBar((command) => this.keeper().command(command));
  private readonly secrets: SecretDoors;
  private labels = new Map<string, string>();
  private watched = "";

  constructor(private readonly keeper: () => KeeperClient) {
    const camera = new Camera();
    const send = (each: KeeperCommand): Promise<KeeperReply> => this.keeper().command(each);
    const documents = new SceneDocuments(send);
    const act = async (work: Promise<unknown>): Promise<void> => {
      this.endReports();
      await work.catch(showRefusal);
    };
    const command = (each: KeeperCommand | Promise<KeeperCommand>): Promise<void> =>
      act(Promise.resolve(each).then(send));
    this.controls = new KeeperControls(command, documents, () => this.keeperHalf.redraw());
    this.rolls = new RollList(command);
    this.keeperHalf = new KeeperHalf(camera, this.controls, documents, act);
    this.playerHalf = new PlayerHalf(camera, {
      onAct: () => this.endReports(),
      onExplore: () => this.offerSecretDoors(),
    });
    this.secrets = new SecretDoors(command);
    this.viewer.addEventListener("change", () => void this.watchChosenPlayer());
  }

  receive(message: KeeperMessage): void {
    switch (message.kind) {
      case "TrueScene":
        byId("scene-name").textContent = message.name;
        this.controls.gridSize = message.gridSize;
        this.keeperHalf.showScene(message);
        byId("secrets").hidden = !this.keeperHalf.hasSecretDoors;
        this.offerSecretDoors();
        return;
      case "TrueLight":
        this.keeperHalf.showLight(message);
        return;
      case "TrueCast":
        this.labels = labelsOf(message.tokens);
        this.controls.showTokens(message.tokens);
        this.keeperHalf.showTokens(message.tokens);
        this.offerSecretDoors();
        return;
      case "TruePlayers":
        this.timelineBar.showPlayers(message.players);
        // A scene would have come first.
        byId("no-scene").hidden = byId("scene-name").textContent !== "";
        offer(
          this.viewer,
          message.players.map(({ id, name }) => [id, name]),
          recall<string>("viewer"),
        );
        void this.watchChosenPlayer();
        return;
      case "TrueContests":
        this.book.apply(message);
        this.rolls.showContests(this.book.contests.values(), this.labels);
        return;
      case "TrueListenings":
        this.rolls.showListenings(message.listenings);
        return;
      case "Reveals":
        this.secrets.show(message.reveals);
        return;
      case "Frozen":
        byId("status").textContent = `Play is frozen until the server can write its data: ${message.cause.text}`;
        return;
      case "Thawed":
        byId("status").textContent = "";
        return;
      case "Undoable":
        this.timelineBar.showUndoable(message.acts);
        return;
      default:
      // The console shows nothing of the rest.
    }
  }

  /** What was said of one act would be taken for the answer to the next. */
  private endReports(): void {
    this.timelineBar.noteAct();
    for (const id of ["truth-notice", "player-notice"] as const) flash(id, "");
  }

  private offerSecretDoors(): void {
    const seen = this.keeperHalf.secretDoorsNearPlayer.filter((door) => hasSeenWall(this.playerHalf.disclosed, door));
    this.secrets.offer(this.watched, [...new Set(seen.map(({ id }) => id))]);
  }

  private async issueCredential(player: string): Promise<string | undefined> {
    return (await this.keeper().command({ kind: "IssueCredential", player }).catch(showRefusal))?.credential;
  }

  private async watchChosenPlayer(): Promise<void> {
    const player = this.viewer.value;
    if (player === this.watched) return;
    this.watched = player;
    this.keeperHalf.follow(player);
    remember("viewer", player);
    this.playerHalf.connect(player, null);
    this.offerSecretDoors();
    const credential = this.credentials.get(player) ?? (await this.issueCredential(player));
    if (credential === undefined) return;
    this.credentials.set(player, credential);
    if (player === this.watched) this.playerHalf.connect(player, credential);
  }
}
