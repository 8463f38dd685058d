// A player's browser: signs in by itself, and shows what it is sent of the protected scene in view.
import { toPixels } from "../../../geometry/basics/fixed.ts";
import { distance, type Point } from "../../../geometry/basics/point.ts";
import type { Intent, Listening, PlayerMessage } from "../../../schemas/wire/messages.ts";
import { artFetcher, type FetchArt } from "../../client/connection/art.ts";
import { clipFetcher } from "../../client/connection/audio.ts";
import { claimCredential } from "../../client/connection/claim.ts";
import type { LinkStatus } from "../../client/connection/link.ts";
import { PlayerClient } from "../../client/connection/player-client.ts";
import { squareOf } from "../../client/motion/pace.ts";
import type { Press } from "../../client/motion/stepping.ts";
import { SoundPlayback } from "../../client/sound/playback.ts";
import type { Disclosed } from "../../client/view/disclosed.ts";
import { browserStore, storeInBrowser } from "../basics/browser-store.ts";
import { worldId } from "../basics/settings.ts";
import { inBackground, notify, t } from "../basics/text.ts";
import { authorityUrl } from "../connection/address.ts";
import { ConnectionDiagnosis } from "../connection/diagnosis.ts";
import { PlayersContests } from "../contests/players-contests.ts";
import { Overlay, type Place } from "../platform/canvas/overlay.ts";
import { protectionIdOn, viewedSceneId } from "../platform/documents.ts";
import { aliasOf } from "../platform/local-ids.ts";
import { announce, onRollCall, type Trouble } from "../platform/socket/messages.ts";
import { speakers } from "../platform/speakers.ts";
import { isLimited } from "../self-check/limits.ts";
import { PlayerCheck } from "../self-check/player-check.ts";
import { Captions, describeSound } from "./captions.ts";
import { interceptGestures } from "./gestures.ts";
import { LocalDocuments } from "./local-documents.ts";
import { MovingTokens } from "./moving-tokens.ts";

export type Situation = "unpaired" | "waiting" | "reconnecting" | "playing";

const JUMP_SQUARES = 4;

/** A snapshot may bring a door into reach, and attributes hold the gait. */
const IN_THE_PANEL: readonly PlayerMessage["kind"][] = [
  "ClosedContest",
  "OpenContest",
  "ContestCard",
  "Scenery",
  "SceneryChange",
  "Ways",
  "Listening",
  "Snapshot",
  "Attributes",
];

/** One connection, for one credential and one scene in view. */
interface Session {
  readonly key: string;
  readonly client?: PlayerClient;
  readonly documents?: LocalDocuments;
  readonly tokens?: MovingTokens;
  readonly fetchArt?: FetchArt;
  readonly hearing?: SoundPlayback;
  close(): void;
}

export class Player {
  readonly contests = new PlayersContests();
  readonly check = new PlayerCheck(() => this.connect());
  readonly captions = new Captions(() => this.changed());
  readonly diagnosis = new ConnectionDiagnosis(() => {
    this.report();
    this.changed();
  });
  /** Each listening as it last came, so that only news is captioned. */
  private readonly captioned = new Map<number, Listening>();
  private status: LinkStatus | null = null;
  private challenge: string | undefined;
  private session: Session | null = null;
  private overlay: Overlay | null = null;
  /** The floor that the view was last centred on, and where the player's token then last stood. */
  private followed: { floor: number; at: Point } | null = null;
  private lastJourney = 0;

  constructor(readonly changed: () => void) {}

  get situation(): Situation {
    if (authorityUrl() === null) return "unpaired";
    if (this.status?.state === "reconnecting") return "reconnecting";
    const { client, documents } = this.session ?? {};
    const isShown = documents === undefined || client?.disclosed.scenery !== null;
    return client && this.status?.state === "connected" && isShown ? "playing" : "waiting";
  }

  /** What is held of the protected scene in view, if there is one. */
  get disclosed(): Disclosed | undefined {
    return this.session?.documents && this.session.client!.disclosed;
  }

  /** The oldest first. */
  get listenings(): Listening[] {
    return [...(this.session?.client?.disclosed.listenings.values() ?? [])].filter(({ isOver }) => !isOver);
  }

  /** Over Foundry's canvas, the layer draws the tokens and doors itself. */
  private get place(): Place {
    const { check } = this;
    return isLimited("layer-under") || check.hasFailed("layer") || check.hasFailed("documents") ? "over" : "under";
  }

  start(): void {
    this.check.start();
    interceptGestures(
      (intent) => {
        if (!this.check.takes(intent)) inBackground(this.intend(intent));
      },
      (entity, press) => this.step(entity, press),
    );
    onRollCall(() => {
      // A keeper may just have put this player on the roster.
      if (this.status?.state === "refused") this.end();
      this.connect();
      this.report();
    });
    Hooks.on("controlToken", (token, isControlled) => {
      // Only an entity's owner is told its gait.
      const isAnothers = this.disclosed?.attributes.get(aliasOf(token.id) ?? -1)?.gait === null;
      if (isControlled && isAnothers && this.check.hasFailed("monsters")) queueMicrotask(() => token.release());
    });
    Hooks.on("canvasTearDown", () => this.removeOverlay());
    Hooks.on("canvasReady", () => this.connect());
    Hooks.on("updateScene", () => this.connect());
    this.connect();
  }

  connect(): void {
    const [url, { credential }, sceneId] = [authorityUrl(), browserStore(), viewedSceneId()];
    const stage = protectionIdOn(sceneId);
    const key = JSON.stringify([url, worldId(), credential, credential && stage]);
    if (key !== this.session?.key) {
      this.end();
      if (url !== null)
        this.session =
          credential === undefined ? this.claim(key, url) : this.play(key, url, credential, stage, sceneId);
    }
    const { client, documents, fetchArt } = this.session ?? {};
    if (this.overlay?.place !== this.place) this.removeOverlay();
    if (client && documents && fetchArt && canvas.ready && this.overlay === null) {
      this.overlay = new Overlay(client, fetchArt, this.place);
      // The tokens go on whichever of Foundry's levels is in view.
      this.showTokens(client.disclosed);
    }
    this.check.goOn();
    this.changed();
  }

  /** Whether it was carried out. If not, the player has been told why. */
  async intend(intent: Intent): Promise<boolean> {
    // A move must not be carried out minutes later, when the link is back.
    const { situation } = this;
    const answer = situation === "playing" ? this.session!.client!.intend(intent).catch(() => null) : null;
    this.session?.tokens?.draw();
    const result = await answer;
    if (result === "done" || intent.kind === "Target") return result === "done";
    if (situation !== "playing") notify("warn", t(`situation-${situation}`));
    else if (result !== null) notify("warn", t(`intent-${result}`));
    return false;
  }

  private step(entity: number, press: Press): void {
    const walk = this.session?.client?.motion.walkFor(entity, press, performance.now());
    if (walk) inBackground(this.intend(walk));
  }

  /** The documents hold what the authority said, and the tokens are drawn on their way there. */
  private showTokens(disclosed: Disclosed): void {
    const shown = this.session!.documents!.show(disclosed).then(() => this.session?.tokens?.draw());
    // The keeper knows of that fault, and it would come again with every snapshot.
    inBackground(this.check.hasFailed("documents") ? shown.catch(() => undefined) : shown);
  }

  private claim(key: string, url: string): Session {
    const close = claimCredential(url, worldId(), game.user.id!, {
      onStatus: (status) => this.showStatus(status),
      onChallenge: (challenge) => {
        this.challenge = challenge;
        this.report();
      },
      onCredential: (credential) => inBackground(storeInBrowser({ credential }).then(() => this.connect())),
    });
    return { key, close };
  }

  private play(
    key: string,
    url: string,
    credential: string,
    stage: string | undefined,
    sceneId: string | undefined,
  ): Session {
    const documents = stage === undefined ? undefined : new LocalDocuments(sceneId!);
    const client = new PlayerClient(
      url,
      { credential, stage },
      {
        onStatus: (status) => this.showStatus(status),
        onMessage: (message) => this.receive(message, client),
      },
    );
    const hearing =
      stage === undefined
        ? undefined
        : new SoundPlayback(client.disclosed, clipFetcher(url, credential, game.user.id!, stage), speakers, (caption) =>
            this.captions.add(describeSound(caption)),
          );
    const tokens = documents && new MovingTokens(sceneId!, client);
    const close = (): void => {
      client.close();
      tokens?.stop();
      hearing?.silence();
      if (documents) inBackground(documents.show(null));
    };
    const fetchArt = stage === undefined ? undefined : artFetcher(url, credential, game.user.id!, stage);
    return { key, client, documents, tokens, fetchArt, hearing, close };
  }

  private receive(message: PlayerMessage, { disclosed }: PlayerClient): void {
    this.overlay?.show(message);
    this.session!.hearing?.receive(message);
    if (message.kind === "Listening") this.caption(message);
    if (["Snapshot", "Scenery", "SceneryChange", "Attributes"].includes(message.kind)) {
      this.showTokens(disclosed);
    }
    if (message.kind === "Snapshot") this.follow(disclosed);
    if (message.kind === "Journey" && message.id !== this.lastJourney) {
      this.lastJourney = message.id;
      inBackground(Promise.resolve(game.scenes.get(message.scene)?.view()));
    }
    this.contests.receive(message);
    if (IN_THE_PANEL.includes(message.kind)) this.changed();
  }

  /** One that is first met with an answer in it is an old one, sent again after a reload. */
  private caption(listening: Listening): void {
    const { id, push, told } = listening;
    const before = this.captioned.get(id) ?? listening;
    this.captioned.set(id, listening);
    if (push !== before.push && (push === "granted" || push === "refused")) this.captions.add(t(`ownPush-${push}`));
    if (told !== before.told) this.captions.add(told.slice(before.told.length).trim());
  }

  /** The view goes to the player's token when it first appears, and when it jumps, as it does by stairs. */
  private follow(disclosed: Disclosed): void {
    const { entities, scenery } = disclosed;
    const own = entities.find(({ observer }) => observer) ?? entities[0];
    if (!own || !scenery || !canvas.ready) return;
    const jump = JUMP_SQUARES * squareOf(disclosed);
    const hasJumped = this.followed?.floor !== scenery.floor || distance(this.followed.at, own) > jump;
    this.followed = { floor: scenery.floor, at: own };
    if (hasJumped) void canvas.animatePan({ x: toPixels(own.x), y: toPixels(own.y) });
  }

  private showStatus(status: LinkStatus): void {
    const isNews = status.state !== this.status?.state;
    this.status = status;
    this.diagnosis.note(status);
    if (status.state === "refused" && status.reason.code === "unknownCredential") {
      // Another server, whose aliases are not this one's.
      this.contests.clear();
      this.captioned.clear();
      this.lastJourney = 0;
      inBackground(storeInBrowser({ credential: undefined }).then(() => this.connect()));
    } else if (isNews) {
      this.report();
    }
    this.changed();
  }

  private report(): void {
    if (authorityUrl() === null) return;
    const troubles = { connected: "none", reconnecting: "unreachable", refused: "refused" } as const;
    const trouble: Trouble = this.diagnosis.obstacle ?? troubles[this.status?.state ?? "connected"];
    announce({ type: "report", trouble, challenge: this.challenge });
  }

  private removeOverlay(): void {
    this.overlay?.destroy();
    this.overlay = null;
  }

  private end(): void {
    this.session?.close();
    this.diagnosis.forget();
    this.removeOverlay();
    [this.session, this.status, this.challenge, this.followed] = [null, null, undefined, null];
  }
}
