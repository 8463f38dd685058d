// What a contest does to a sheet. A card that the system makes on the way, such as the CON roll after a major wound,
// names its actor by id, so for a vaulted one the guard keeps it in this browser.
import type { Data } from "../../../../schemas/foundry-data/documents.ts";
import type { Duty } from "../../../../schemas/wire/messages.ts";
import type { ClaimedDuty, Job } from "../../../client/vault/duties.ts";
import { at } from "../../basics/plain-data.ts";
import { t } from "../../basics/text.ts";
import { dutyMarkOn, markedWith, type AnyDocument } from "../../platform/documents.ts";
import { withMethod } from "../../platform/patches.ts";
import { sheetOf } from "./actors.ts";
import { magazineOf } from "./ammunition.ts";
import { valueOf } from "./stored-values.ts";

/** Versions 7 and 8 of the system both have these. */
interface Methods {
  dealDamage(amount: number, options: { ignoreArmor: boolean }): Promise<unknown>;
  setSan(value: number): Promise<unknown>;
  setLuck(value: number): Promise<unknown>;
}

function having<Name extends keyof Methods>(actor: Actor, method: Name): Pick<Methods, Name> {
  if (!(method in actor)) throw new Error(t("dutyNoMethod", { name: actor.name, method }));
  return actor as unknown as Methods;
}

function itemOf(actor: Actor, id: string): Item {
  const item = actor.items.get(id);
  if (!item) throw new Error(t("dutyNoItem", { name: actor.name }));
  return item;
}

/**
 * Runs a method of the system's, and resolves to its changes to hit points, Sanity and Luck in place of writing them.
 * They go last, with the mark. So a mark means that the conditions are set too, and to set one again does no harm.
 */
async function heldBack(actor: Actor, method: () => Promise<unknown>): Promise<Data> {
  const held: Data = {};
  const sheet = actor as unknown as AnyDocument;
  const update = sheet.update.bind(sheet);
  const isHeld = ([path, value]: [string, unknown]): boolean =>
    path.startsWith("system.attribs.") && typeof value === "number" && value !== at(actor, path);
  async function holding(changes: Data, options?: Data): Promise<unknown> {
    const entries = Object.entries(foundry.utils.flattenObject(changes) as Data);
    if (!entries.some(isHeld)) return update(changes, options);
    Object.assign(held, Object.fromEntries(entries.filter(isHeld)));
    const rest = entries.filter((entry) => !isHeld(entry));
    return rest.length > 0 ? update(Object.fromEntries(rest), options) : actor;
  }
  await withMethod(sheet, "update", holding, method);
  return held;
}

function hurt(actor: Actor, amount: number): Promise<Data> {
  // The system would take any damage at all for death.
  if (sheetOf(actor).hitPointsMax === 0) throw new Error(t("dutyNoHitPoints", { name: actor.name, amount }));
  return heldBack(actor, () => having(actor, "dealDamage").dealDamage(amount, { ignoreArmor: true }));
}

function shake(actor: Actor, amount: number): Promise<Data> {
  const { sanity } = sheetOf(actor);
  if (!sanity) throw new Error(t("dutyNoSanity", { name: actor.name, amount }));
  // `loseSan` would write the creature's name on the investigator's sheet.
  return heldBack(actor, () => having(actor, "setSan").setSan(Math.max(0, sanity.value - amount)));
}

function spendLuck(actor: Actor, amount: number): Promise<Data> {
  const { luck } = sheetOf(actor);
  // The sheet was lowered, and the authority had not heard of it by the time of the spend.
  if (luck < amount) throw new Error(t("dutyNoLuck", { name: actor.name, luck }));
  return heldBack(actor, () => having(actor, "setLuck").setLuck(luck - amount));
}

const TICK = "system.flags.developement";

const roundsIn = (weapon: Item): number => valueOf(at(weapon.system, "ammo")) ?? 0;

function fire(weapon: Item): Data {
  if (roundsIn(weapon) < 1) throw new Error(t("dutyNoRound", { weapon: weapon.name }));
  return { "system.ammo": roundsIn(weapon) - 1 };
}

interface Change {
  readonly document: Actor | Item;
  /** Not even a mark is written then, since every player would see it. */
  readonly isNeedless?: boolean;
  make(): Data | Promise<Data>;
}

function changeFor({ task, figure, item, amount }: Duty): Change {
  const actor = fromUuidSync(figure) as unknown as Actor | null;
  if (actor?.documentName !== "Actor") throw new Error(t("dutyNoActor", { figure }));
  switch (task) {
    case "damage":
      return { document: actor, make: () => hurt(actor, amount) };
    case "sanity":
      return { document: actor, make: () => shake(actor, amount) };
    case "luck":
      return { document: actor, make: () => spendLuck(actor, amount) };
    case "tick": {
      const skill = itemOf(actor, item);
      return { document: skill, isNeedless: at(skill, TICK) === true, make: () => ({ [TICK]: true }) };
    }
    case "fire": {
      const weapon = itemOf(actor, item);
      return { document: weapon, isNeedless: roundsIn(weapon) < 1 && !magazineOf(weapon), make: () => fire(weapon) };
    }
    case "post":
    case "cross":
      throw new Error(`"${task}" is no duty of the game system's`);
  }
}

export function sheetJob(duty: ClaimedDuty): Omit<Job, "reread"> {
  function isDone(): boolean {
    const { document, isNeedless = false } = changeFor(duty);
    return isNeedless || dutyMarkOn(document) === duty.mark;
  }
  return {
    isDone,
    async write(signal) {
      const changes = await changeFor(duty).make();
      signal.throwIfAborted();
      // The write of a tab that held the duty before may have arrived meanwhile.
      if (isDone()) return;
      await (changeFor(duty).document as unknown as AnyDocument).update({ ...changes, ...markedWith(duty.mark) });
    },
  };
}
