import type { KeeperCommand, KeeperReply, Placements, Reason } from "../../schemas/wire/messages.ts";
import { limits, TICKS_PER_SECOND } from "../../schemas/limits/quantities.ts";
import { attempt, Busy, Refusal } from "../basics/refusal.ts";
import { isAccessCommand, type AccessCommand } from "../access/commands.ts";
import { authorise, type Principal, type Request } from "../access/principal.ts";
import { PlayerFeed } from "../feeds/player/feed.ts";
import { showStages } from "../game/learning/roster.ts";
import {
  isHistoryCommand,
  TimelineQueries,
  type HistoryCommand,
  type PiecePainter,
} from "../timeline/timeline-queries.ts";
import type { ShortcutTo } from "../timeline/log-cursor.ts";
import { restoreSecrets } from "./restore-secrets.ts";
import { isGameCommand } from "../game/requests/commands.ts";
import { placementsOf } from "../game/truth/placements.ts";
import { decideSetup, type Setup } from "../game/play/setup.ts";
import type { Dice } from "../game/rules/d100.ts";
import type { Log } from "../ports/event-log.ts";
import { isVaultCommand, Vault, type VaultCommand, type VaultRecord } from "../vault/vault.ts";
import { answeringFaults, releaseReplies, replyTo, update, type Asked, type Client, type Line } from "./clients.ts";
import { tickToResumeAt } from "./clock.ts";
import { finishAlone, type PendingTick } from "./commits.ts";
import { DutyHolders } from "./duty-holders.ts";
import { runErrand, type Errand, type Registrar } from "./keeper-queries.ts";
import { FogBudget } from "../game/learning/fog-budget.ts";
import { IntentAllowance } from "./intent-allowance.ts";
import { carryLeavers } from "./cross-scene-moves.ts";
import { LeakMeter } from "./leak-meter.ts";
import { Receipts } from "./receipts.ts";
import { senderOf } from "../basics/request-ids.ts";
import { runTick, type Answer, type GameRequest } from "../game/tick.ts";
import { KeeperFeed, keeperFrame } from "../feeds/keeper/feed.ts";
import { isBehind, newsFrom } from "./follow-vault.ts";
import { Recorder, replay, type Replayed, type TickRecord, type World } from "../game/world/world.ts";
import { because, reasonOf } from "../../schemas/wire/reasons.ts";
import type { Clock } from "../ports/clock.ts";

const TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;

export interface WorldPorts {
  readonly log: Log<TickRecord>;
  /** What the log replays to, if there is a quicker way to it. */
  readonly replayed?: Replayed;
  readonly shortcutTo?: ShortcutTo;
  readonly vaultLog: Log<VaultRecord>;
  readonly dice: Dice;
  readonly clock: Clock;
  /** The tick to begin at, unless the log has already passed it. */
  readonly firstTick: number;
  /** Absent in a rehearsal, where nobody signs in. */
  readonly registrar?: Registrar;
  readonly paintPiece?: PiecePainter;
  /** Whether an uploaded file is still on the disk. */
  hasFile?(digest: string): boolean;
  /** Throws if nothing could be stored now. */
  readonly checkStore?: () => void;
  /** Called with the cause when a write fails, and with null when play resumes. */
  onFreeze?(cause: string | null): void;
}

export interface Connection {
  /** Throws MalformedFrame for bytes that are no request of this principal's. */
  receive(frame: Uint8Array): void;
  close(): void;
}

/** A tick that has changed the world, and of which nobody has been told. */
interface Undisclosed {
  readonly record: TickRecord;
  readonly answers: ReadonlyMap<Asked, Answer | Partial<KeeperReply>>;
  /** They wait for the commit, so that they go by what the commands before them have done. */
  readonly errands: ReadonlyMap<Asked, Errand>;
}

/** A world in play: takes requests in, and lets nothing out that is not in the log. */
export class LiveWorld {
  readonly world: World;
  readonly vault: Vault;
  private readonly historian: TimelineQueries;
  private nextTick: number;
  private lookAfresh = true;
  private vaultChangesSeen = -1;
  private ticksPlayed = 0;
  private inbox: Asked[] = [];
  private answered = new Map<Asked, Answer | Partial<KeeperReply>>();
  private frozen: (Undisclosed & { cause: Reason }) | null = null;
  private readonly clients = new Set<Client>();
  readonly budget = new FogBudget();
  readonly leaks = new LeakMeter();
  private readonly allowance = new IntentAllowance();
  private readonly holders = new DutyHolders<Client>((client) => this.clients.has(client));
  private readonly receipts = new Receipts<Client, Answer>();

  constructor(private readonly services: WorldPorts) {
    const { world, lastTick } = services.replayed ?? replay(services.log.read());
    this.world = world;
    this.vault = new Vault(services.vaultLog);
    this.historian = new TimelineQueries(services.log, services.paintPiece, services.shortcutTo);
    this.nextTick = tickToResumeAt(services.firstTick, lastTick);
  }

  get isFrozen(): boolean {
    return this.frozen !== null;
  }

  get connections(): number {
    return this.clients.size;
  }

  /** Nobody perceives the scene until the next tick. If this throws anything but a Refusal, discard the room. */
  openScene(setup: Setup): void {
    const recorder = new Recorder(this.world, this.nextTick, this.services.clock.now());
    recorder.happen(decideSetup(this.world.truth, setup));
    recorder.learn(showStages(this.world.truth, this.world.knowledge));
    this.services.log.append(recorder.record);
    this.lookAfresh = true;
  }

  private connectionsOf(player: string): number {
    return [...this.clients].filter(({ principal }) => principal.role === "player" && principal.player === player)
      .length;
  }

  /** Throws a Refusal if the room cannot take this principal now. */
  checkSeat(principal: Principal): void {
    if (!this.seats(principal)) throw new Refusal(because("notInWorld"));
    const [who, count, most] =
      principal.role === "player"
        ? ["playerConnections" as const, this.connectionsOf(principal.player), limits.connectionsMax.value]
        : [
            "keeperConnections" as const,
            [...this.clients].filter((client) => client.principal.role !== "player").length,
            limits.keeperConnectionsMax.value,
          ];
    if (count >= most) throw new Busy(because(who, { limit: most }));
  }

  seats(principal: Principal): boolean {
    return principal.role === "keeper" || this.world.truth.players.has(principal.player);
  }

  /** A connection looks at one stage, or at none, for as long as it lasts. */
  connect(principal: Principal, stage: string | undefined, send: (frame: Uint8Array) => void, line?: Line): Connection {
    this.checkSeat(principal);
    const { truth, knowledge } = this.world;
    const isKeeper = principal.role === "keeper";
    const feed = isKeeper
      ? new KeeperFeed(
          {
            truth,
            knowledge,
            vault: this.vault,
            connectionsOf: (player) => this.connectionsOf(player),
            hasFile: (digest) => this.services.hasFile?.(digest) ?? true,
          },
          stage,
        )
      : new PlayerFeed(knowledge.players.get(principal.player)!, stage ?? "");
    const client = { principal, stage, feed, send, line, held: null };
    this.clients.add(client);
    if (isKeeper && this.frozen) send(keeperFrame({ kind: "Frozen", cause: this.frozen.cause }));
    return {
      receive: (frame) => {
        const asked = { client, request: authorise(principal, frame) };
        answeringFaults([asked], () => this.receive(asked));
      },
      close: () => {
        this.clients.delete(client);
        this.vault.leave(feed);
      },
    };
  }

  private receive(asked: Asked): void {
    const { request } = asked;
    if (request.role === "keeper" && isAccessCommand(request.command)) return this.manageAccess(asked, request.command);
    if (request.role === "keeper" && isHistoryCommand(request.command)) return this.readHistory(asked, request.command);
    const isTooFast = request.role === "player" && !this.allowance.take(request.player, this.nextTick);
    if (!this.receipts.open(request, asked.client)) return;
    const refusal = this.receipts.refusalOf(request);
    if (refusal) this.answer(asked, refusal);
    else if (isTooFast || this.frozen)
      this.answer(asked, this.loggedAnswer(request) ?? (isTooFast ? "too-fast" : "frozen"));
    else if (request.role === "keeper" && isVaultCommand(request.command)) this.useVault(asked, request.command);
    else this.inbox.push(asked);
  }

  private readHistory(asked: Asked, command: HistoryCommand): void {
    const isWanted = (): boolean => this.clients.has(asked.client);
    void this.historian.answer(command, isWanted).then((answer) => isWanted() && replyTo(asked, answer));
  }

  /** Also in a frozen room, where a keeper must still be able to shut someone out. */
  private manageAccess(asked: Asked, command: AccessCommand): void {
    replyTo(
      asked,
      attempt(() => asked.client.line?.manageAccess(command) ?? {}),
    );
  }

  /** For a request that is not waiting, and so is in no tick that has yet to be written. */
  private loggedAnswer(request: Request): Answer | Partial<KeeperReply> | undefined {
    if (this.world.truth.carriedOut.get(senderOf(request))?.includes(request.id)) return "done";
    const isForVault = request.role === "keeper" && isVaultCommand(request.command);
    const revisions = isForVault ? this.vault.state.answered.get(request.id) : undefined;
    return revisions && { revisions };
  }

  private answer({ request }: Asked, answer: Answer | Partial<KeeperReply>): void {
    const isRefusal = answer instanceof Refusal || (typeof answer === "string" && answer !== "done");
    for (const client of this.receipts.close(request, isRefusal ? answer : undefined))
      replyTo({ client, request }, answer);
  }

  /** The vault has its own log, so its answer waits for a tick only if a stage has to catch up first. */
  private useVault(asked: Asked, command: VaultCommand): void {
    const { truth } = this.world;
    const placements = (id: string): Placements | undefined =>
      truth.stages.has(id) ? placementsOf(truth.stages.get(id)!) : undefined;
    const answer = attempt(() => this.vault.carryOut(asked.request.id, command, asked.client.feed, placements));
    if (isBehind(truth, this.vault.state)) {
      this.answered.set(asked, answer);
      return;
    }
    for (const keeper of this.keepers()) update(keeper, this.nextTick);
    this.answer(asked, answer);
  }

  tick(): void {
    const pending = this.beginTick();
    if (pending) finishAlone(pending);
  }

  /** Decides the next tick. Null while the room is frozen, but for once a second. */
  beginTick(): PendingTick | null {
    const tick = this.nextTick++;
    // A failed tick is kept and written again, so its dice are never drawn twice.
    if (this.frozen && tick % TICKS_PER_SECOND !== 0) return null;
    const { record, answers, errands } = this.frozen ?? answeringFaults([...this.inbox], () => this.decide(tick));
    // An idle room freezes too, so that the keeper learns of it before the next edit.
    const check = tick % TICKS_PER_SECOND === 0 ? this.services.checkStore : undefined;
    return {
      write:
        record.happened.length + record.learned.length > 0 ? () => this.services.log.append(record) : (check ?? null),
      fail: (error) => this.setFrozen({ record, answers, errands, cause: reasonOf(error) }),
      disclose: () => {
        this.setFrozen(null);
        for (const client of this.clients) update(client, tick);
        for (const [asked, answer] of answers) this.answer(asked, answer);
        for (const [asked, errand] of errands) this.answer(asked, this.resultOf(asked, errand));
        this.leaks.note(this.world.knowledge, tick);
      },
    };
  }

  private resultOf(asked: Asked, errand: Errand): Partial<KeeperReply> | Refusal {
    return answeringFaults([asked], () => attempt(() => runErrand(this.world.truth, errand, this.services.registrar)));
  }

  /** What a command needs outside the room before the room decides it. Throws a Refusal. */
  private prepare(client: Client, id: number, command: KeeperCommand): void {
    if (command.kind === "UndoReveal") restoreSecrets(this.world, this.vault, id, command.act);
    if (command.kind === "ClaimDuty" || command.kind === "RefuseDuty")
      this.holders.take(this.world.truth.duties, command.duty, client);
  }

  private decide(tick: number): Undisclosed {
    const { truth } = this.world;
    const { vault, lookAfresh } = this;
    const answers = this.answered;
    this.answered = new Map();
    const forTheRoom = new Map<Asked, GameRequest>();
    const errands = new Map<Asked, Errand>();
    for (const asked of this.inbox.splice(0)) {
      const { client, request } = asked;
      if (request.role === "player") {
        forTheRoom.set(asked, { ...request, stage: client.stage ?? "" });
        continue;
      }
      const { id, command } = request;
      const prepared = this.loggedAnswer(request) ?? attempt(() => this.prepare(client, id, command));
      if (prepared instanceof Refusal) answers.set(asked, prepared);
      else if (isGameCommand(command)) forTheRoom.set(asked, { id, command });
      else if (!isVaultCommand(command) && !isAccessCommand(command) && !isHistoryCommand(command))
        errands.set(asked, command);
    }

    const news = carryLeavers(truth, vault);
    if (vault.changes !== this.vaultChangesSeen) news.push(...newsFrom(vault.state, truth));
    this.vaultChangesSeen = vault.changes;
    this.lookAfresh = false;
    // Contest allowances refill with time at the table, not with time between games.
    // Minutes are counted even with nothing to refill, or their phase would tell of a contest that was hidden.
    const isMinuteUp = this.keepers().length > 0 && ++this.ticksPlayed % TICKS_PER_MINUTE === 0;
    if (isMinuteUp && truth.minutesToRefill.size > 0) news.push({ kind: "MinutePlayed" });

    const result = runTick(this.world, {
      tick,
      at: this.services.clock.now(),
      news,
      requests: [...forTheRoom.values()],
      dice: this.services.dice,
      budget: this.budget,
      lookAfresh,
      isWatching: (player, at) =>
        [...this.clients].some(
          ({ principal, stage }) => principal.role === "player" && principal.player === player && stage === at,
        ),
    });
    [...forTheRoom.keys()].forEach((asked, index) => answers.set(asked, result.answers[index]!));
    return { record: result.record, answers, errands };
  }

  private setFrozen(frozen: (Undisclosed & { cause: Reason }) | null): void {
    const isNews = (frozen === null) !== (this.frozen === null);
    this.frozen = frozen;
    if (!isNews) return;
    // No feed runs until the thaw, so there is nothing to wait for.
    if (frozen) this.clients.forEach(releaseReplies);
    this.services.onFreeze?.(frozen?.cause.text ?? null);
    const notice = keeperFrame(frozen === null ? { kind: "Thawed" } : { kind: "Frozen", cause: frozen.cause });
    for (const keeper of this.keepers()) keeper.send(notice);
  }

  private keepers(): Client[] {
    return [...this.clients].filter(({ principal }) => principal.role === "keeper");
  }
}
