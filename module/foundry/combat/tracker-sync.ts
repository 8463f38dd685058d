// Keeps the shared tracker in step with the true fights. Each review starts from the documents, so a reload loses nothing.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { TaskQueue } from "../basics/task-queue.ts";
import { inBackground, notifyFailure } from "../basics/text.ts";
import type { KeeperConnection } from "../keeper/connection.ts";
import type { VaultSync } from "../keeper/vault-sync/vault-sync.ts";
import { encounters, tokensIn, type Encounter, type FightToken } from "../platform/combat.ts";
import {
  hooksAfterWrites,
  isActiveKeeper,
  onHook,
  players,
  protectionIdOn,
  type AnyDocument,
} from "../platform/documents.ts";
import { applyListLocally } from "../platform/socket/local-writes.ts";
import { onDrop } from "../platform/socket/socket.ts";
import { readStoredDocuments } from "../platform/storage/database.ts";
import { adaptToggle, adaptTracker } from "./controls.ts";
import { encounterIn, isRanked, rankFightsOf, scenesOf } from "./encounters.ts";
import { rereadSpeeds } from "./fighters.ts";
import { combatFlagOf, removeFromCombat, storedCombatFlagOf, updateCombatFlag } from "./npc-combat-flag.ts";
import { isSeenByAll } from "./order.ts";
import { watchRounds } from "./rounds.ts";
import { linkReleasedRows, writeRows } from "./tracker-rows.ts";

const HOOKS = hooksAfterWrites("Combat", "Combatant", "Token");

const playersIn = ({ combatants }: Encounter): string[] =>
  players()
    .filter((user) => combatants.contents.some(({ actor }) => actor?.testUserPermission(user, "OWNER")))
    .map(({ id }) => id);

const asDocuments = (documents: readonly unknown[]): AnyDocument[] => documents as AnyDocument[];

/** A write to the tracker whose answer was lost may be in Foundry and not in this browser, which would make it again. */
async function rereadCombats(): Promise<void> {
  const stored = await readStoredDocuments("Combat");
  // Rows first, since a combat's turn is a place among them.
  for (const { _id, combatants } of stored) {
    const shown = game.combats.get(_id as string);
    if (shown)
      await applyListLocally("Combatant", shown.uuid, asDocuments(shown.combatants.contents), combatants as Data[]);
  }
  await applyListLocally("Combat", null, asDocuments(game.combats.contents), stored, "combatants");
}

export class TrackerSync {
  private readonly tasks = new TaskQueue();
  /** Changes that come faster than Foundry takes the writes are merged. */
  private readonly reviewSoon = this.tasks.merging(() => this.review().catch(notifyFailure));

  constructor(
    private readonly connection: KeeperConnection,
    private readonly vault: VaultSync,
    redraw: () => void,
  ) {
    const changed = (): void => {
      void this.reviewSoon();
      redraw();
    };
    vault.changed.on(() => void this.reviewSoon());
    rankFightsOf(vault.isVaulted);
    adaptTracker(() => {
      rereadSpeeds();
      return this.settled();
    });
    adaptToggle(() => this.settled());
    watchRounds(connection);
    onHook("updateActor", (actor: Actor, _changes: Data, _options: Data, userId: string) => {
      if (!game.users.get(userId)?.isGM) return;
      rereadSpeeds(actor);
      changed();
    });
    onHook("deleteCombat", () => rereadSpeeds());
    // Not left to a review, which could take a token that is still loading for a deleted one.
    onHook("deleteToken", (token: FightToken) => {
      const { combat, row = "" } = combatFlagOf(token) ?? {};
      const encounter = encounters().find(({ id }) => id === combat);
      const anonymous = encounter?.combatants.get(row);
      if (anonymous && isActiveKeeper()) inBackground(this.tasks.run(() => anonymous.delete()));
    });
    // The read waits for the connection, and every later review for the read.
    onDrop(() => inBackground(this.tasks.run(rereadCombats)));
    for (const hook of HOOKS) onHook(hook, changed);
  }

  private settled(): Promise<void> {
    void this.reviewSoon();
    return this.tasks.flushed();
  }

  private async review(): Promise<void> {
    if (!isActiveKeeper()) return;
    for (const { id } of game.scenes.contents) {
      for (const token of tokensIn(id).filter(storedCombatFlagOf))
        if (this.vault.isEditable(id)) await this.follow(token);
    }
    for (const encounter of encounters()) {
      if (!scenesOf(encounter).every((id) => this.vault.isEditable(id))) continue;
      await linkReleasedRows(encounter);
      if (isRanked(encounter)) await writeRows(encounter);
    }
  }

  /** Notes who has seen an NPC, and whether it is still in a fight. */
  private async follow(token: FightToken): Promise<void> {
    const flag = combatFlagOf(token);
    if (!flag) return removeFromCombat(token);
    const { combat, row, stage, isNameHeld } = flag;
    const protection = protectionIdOn(token.parent!.id);
    const encounter = combat ? encounters().find(({ id }) => id === combat) : encounterIn(token.parent!.id);
    const isOver = encounter ? stage === "listed" && !encounter.combatants.get(row) : combat !== "" || !protection;
    if (isOver) return removeFromCombat(token);
    if (encounter && !combat) await updateCombatFlag(token, { combat: encounter.id });
    if ((stage !== "unseen" && !isNameHeld) || !protection) return;

    const sighters = this.connection.latest("Sightings", protection)?.players ?? [];
    const seeing = sighters.filter(({ tokens }) => tokens.includes(token.id)).map(({ player }) => player);
    const seenBy = [...new Set([...flag.seenBy, ...seeing])];
    const connected = players().flatMap(({ id, active }) => (active ? id : []));
    const isDue = stage === "unseen" && encounter !== undefined && isSeenByAll(playersIn(encounter), seenBy);
    const isNamed = isNameHeld && (isDue || stage !== "unseen") && connected.every((id) => seenBy.includes(id));
    if (isDue || isNamed || seenBy.length > flag.seenBy.length)
      await updateCombatFlag(token, { seenBy, ...(isDue && { stage: "due" }), ...(isNamed && { isNameHeld: false }) });
  }
}
