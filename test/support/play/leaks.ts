// For the tests of what is heard and what glows.
import { box, wall } from "./scenes.ts";
import { loadedDice, tableOf } from "./table.ts";

/** How far each carries in open air, in pixels. */
export const [WHISPER, TALK, SHOUT, GUNSHOT] = [600, 2400, 6000, 20_000];

/** Ada rolls `roll` for every Listen. */
export const listening = (scene, tokens, roll = 1) => tableOf(scene, tokens, { dice: loadedDice({ ada: roll }) });

/** Closets of one square in a row along the top of the scene, each with a door in its lower wall. */
export function closets(count) {
  const lefts = Array.from({ length: count }, (_, index) => 100 * index);
  const walls = lefts.flatMap((x) => box(x, 0, x + 100, 100).with(2, wall([x, 100, x + 100, 100], { door: 1 })));
  return { lefts, walls };
}

/** What a seat was sent on the channel "sound" or "light", as [tick, x, y, level]. */
export const leaksOf = (seat, channel) =>
  seat.received.flatMap(({ tick, message, channel: its }) =>
    its === channel ? [[tick, message.at.x / 16, message.at.y / 16, message.level]] : [],
  );
