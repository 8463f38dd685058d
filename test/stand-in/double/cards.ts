// The system's chat cards, with the numbers that they give away in both flags and HTML, and one button each at most.
import { element } from "./dom.ts";

export const die = (sides) => 1 + Math.floor(Math.random() * sides);

const htmlOf = (text, actorUuid, action?) =>
  element(
    "div",
    { className: "coc7 chat-card", dataset: { actorUuid } },
    text,
    action ? element("button", { dataset: { action } }, "Roll") : "",
  ).outerHTML;

function post(actor, load, text, action?) {
  const speaker = ChatMessage.getSpeaker({ actor });
  return ChatMessage.create({ speaker, content: htmlOf(text, actor?.uuid, action), flags: { CoC7: { load } } });
}

/** apps/check.js, dice-pool.js */
export function rollRating(actor, key, threshold) {
  const load = { as: "CoC7Check", actorUuid: actor?.uuid, key, dicePool: { threshold }, roll: die(100) };
  return post(actor, load, `${key} (${threshold}%): ${load.roll}`);
}

/** apps/chat-combat-melee.js, chat-combat-ranged.js. A target with no actor makes it throw (apps/utilities.js). */
export function weaponCard(actor, weapon, attackerUuid) {
  const threshold = actor.items.get(weapon.system.skill.main.id).system.value;
  const uuids = [...game.user.targets].map((token) => token.actor.uuid);
  const kind = weapon.system.properties?.rngd
    ? { as: "CoC7ChatCombatRanged", targets: uuids.map((uuid) => ({ uuid })) }
    : { as: "CoC7ChatCombatMelee", targetUuid: uuids[0] ?? null };
  const load = { ...kind, actorUuid: attackerUuid, attackerUuid, itemUuid: weapon.uuid, dicePool: { threshold } };
  return post(actor, { ...load, cardOpen: true }, `${weapon.name} (${threshold}%)`);
}

/** Joins the latest open card, or starts one. A player asks a keeper's page to (apps/chat-opposed-message.js). */
export async function joinOpposedCard(options) {
  if (!game.user.isGM) {
    const listener = game.users.find(({ active, isGM }) => active && isGM)?.id;
    return void game.socket.emit("system.CoC7", { type: "chatOpposedMessageJoin", options, listener });
  }
  const [uuid, type, key] = options.rollRequisites[0].split("#");
  const actor = await fromUuid(uuid);
  const threshold = (type === "skill" ? actor.items.getName(key).system : actor.system.characteristics[key]).value;
  const isOpen = ({ as, cardOpen }: any = {}) => as === "CoC7ChatOpposedMessage" && cardOpen;
  const open = game.messages.contents.findLast(({ flags }) => isOpen(flags.CoC7?.load));
  const roll = { name: actor.name, key, build: actor.system.attribs.build.value, dicePool: { threshold } };
  const actorRolls = { [uuid.replaceAll(".", "/")]: roll };
  const actorUuids = [...(open?.flags.CoC7.load.actorUuids ?? []), uuid];
  const text = `${actor.name}: ${key} (${threshold}%)`;
  if (!open) return post(null, { as: "CoC7ChatOpposedMessage", cardOpen: true, actorRolls, actorUuids }, text);
  return open.update({ content: open.content + htmlOf(text, uuid), "flags.CoC7.load": { actorRolls, actorUuids } });
}

/** One card for each target, which names the creature (models/actor/npc-sheet-v2.js, apps/san-check-card.js). */
export async function sanityCards(creature) {
  const { checkPassed: sanMin, checkFailled: sanMax } = creature.system.special.sanLoss;
  if (game.user.targets.size === 0) ui.notifications.warn("A Sanity check needs a target");
  for (const { actor } of game.user.targets) {
    const load = { as: "CoC7SanCheckCard", actorUuid: actor.uuid, cardOpen: true, sourceUuid: creature.uuid };
    const text = `${creature.name}: ${sanMin}/${sanMax} (${actor.system.attribs.san.value}%)`;
    await post(actor, load, text, "rollSanCheck");
  }
}

/** A press builds the card again from what its UUIDs lead to in this page, and stores that (apps/san-check-card.js). */
async function rollSanity(message) {
  const { actorUuid, sourceUuid } = message.flags.CoC7.load;
  const source = await fromUuid(sourceUuid);
  const updates = {
    content: htmlOf(`Sanity: ${die(100)}`, actorUuid),
    "flags.CoC7.load.sourceUuid": source?.uuid ?? null,
  };
  if (message.isOwner) return message.update(updates);
  const listener = game.users.activeGM?.id;
  return void game.socket.emit("system.CoC7", { type: "messagePermission", messageId: message.id, updates, listener });
}

/** apps/con-check.js */
export function conCard(actor) {
  const threshold = actor.system.characteristics?.con?.value;
  const load = { as: "CoC7ConCheck", actorUuid: actor.uuid, dicePool: { threshold } };
  return post(actor, load, `${actor.name}: CON (${threshold}%)`);
}

/** For any sender. */
async function trade(itemFrom, actorTo) {
  const [item, actor] = await Promise.all([itemFrom, actorTo].map(fromUuid));
  await actor.createEmbeddedDocuments("Item", [item.toObject()]);
  await item.delete();
}

export function startCards() {
  Hooks.on("renderChatMessageHTML", (message, card) =>
    card.querySelector("[data-action=rollSanCheck]")?.addEventListener("click", () => rollSanity(message)),
  );
  // apps/system-socket.js
  game.socket.on("system.CoC7", ({ type, listener, options, messageId, updates, itemFrom, actorTo }) => {
    if (listener !== game.userId) return;
    if (type === "chatOpposedMessageJoin") void joinOpposedCard(options);
    if (type === "gmTradeItemTo") void trade(itemFrom, actorTo);
    if (type === "messagePermission") void game.messages.get(messageId).update(updates);
  });
}
