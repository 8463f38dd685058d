import { join } from "node:path";
import { DEMO } from "../../schemas/wire/routes.ts";
import type { Credentials } from "../access/credentials.ts";
import type { Vouching } from "../access/vouching.ts";
import { Painter } from "../media/art/painter.ts";
import { PictureFiles } from "../media/art/picture-files.ts";
import { SoundFiles } from "../media/audio/sound-files.ts";
import { Damage, damageIn } from "./store/damage.ts";
import { LOG_NAMES, type Store, type WorldRow } from "./store/store.ts";
import { Checkpoints } from "./checkpoints/checkpoints.ts";
import { tickAt } from "../host/clock.ts";
import { finishTogether } from "../host/commits.ts";
import { systemClock } from "./clock.ts";
import { openDemo, type Demo } from "./demo.ts";
import { cryptographicDice } from "../host/dice.ts";
import { LiveWorld, type WorldPorts } from "../host/live-world.ts";

const DAMAGED = 'This world\'s data on the server is damaged. Stop the server, and run "keyhole restore" there.';

/** The worlds of one store. They share nothing, and each is opened when it is first wanted. */
export class Worlds {
  readonly painter = new Painter();
  demo: Demo | undefined;
  private readonly rooms = new Map<string, LiveWorld>();
  private readonly damaged = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly credentials: Credentials,
    private readonly vouching: Vouching,
    private readonly onFreeze: (cause: string | null) => void,
  ) {}

  /** Throws a Refusal, fit for a player to read, if the world's data is damaged. */
  open(world: string): LiveWorld {
    if (!this.rooms.has(world) && !this.damaged.has(world) && damageIn(() => this.rooms.set(world, this.load(world))))
      this.damaged.add(world);
    if (this.damaged.has(world)) throw new Damage(DAMAGED);
    return this.rooms.get(world)!;
  }

  checkpointsOf(world: string): Checkpoints {
    return new Checkpoints(this.store, world);
  }

  picturesOf(world: string): PictureFiles {
    if (world === DEMO) return this.demo!.pictures;
    return new PictureFiles(join(this.store.folder, "pictures", world));
  }

  soundsOf(world: string): SoundFiles {
    return new SoundFiles(join(this.store.folder, "sounds", world));
  }

  /** Forgets what is in memory, so that the next `open` reads the log again. */
  discard(world: string): void {
    this.rooms.delete(world);
  }

  tick(begin = (_world: string, room: LiveWorld) => room.beginTick()): void {
    const ticks = [...this.rooms].flatMap(([world, room]) => begin(world, room) ?? []);
    finishTogether(ticks, (append) => this.store.together(append));
  }

  private servicesOf(world: string): Pick<WorldPorts, "registrar" | "paintPiece"> {
    const issueCredential = (player: string, origin?: string): string => {
      const label = this.open(world).world.truth.players.get(player)?.name;
      return this.credentials.issue({ world, principal: { role: "player", player } }, { origin, label });
    };
    return {
      registrar: {
        issueCredential,
        vouch: (challenge, player) => this.vouching.vouch(world, challenge, player, issueCredential),
      },
      paintPiece: (order, fileOf) => this.painter.piece({ files: this.picturesOf(world), fileOf }, order),
    };
  }

  private load(world: string): LiveWorld {
    if (world === DEMO) return openDemo(this.demo!, this.servicesOf(world));
    const worlds = this.store.table<WorldRow>("worlds");
    if (worlds.get(world) === undefined) worlds.set(world, { createdAt: Date.now() });
    // A checkpoint would hide damage before it, and nothing played after that could be backed up.
    for (const name of LOG_NAMES) this.store.log(name, world).check();
    return new LiveWorld({
      ...this.servicesOf(world),
      log: this.store.log("logs", world),
      replayed: this.checkpointsOf(world).worldAt(),
      shortcutTo: (tick) => this.checkpointsOf(world).nearest(tick),
      vaultLog: this.store.log("vaults", world),
      dice: cryptographicDice,
      clock: systemClock,
      firstTick: tickAt(Date.now(), worlds.get(world)!.createdAt),
      hasFile: (digest) => this.picturesOf(world).has(digest) || this.soundsOf(world).has(digest),
      checkStore: () => this.store.checkPresence(),
      onFreeze: this.onFreeze,
    });
  }
}
