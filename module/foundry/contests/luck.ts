// Whether a contest stops to ask about Luck. It is settled before any die, so the stop tells nothing of the opposition.
import type { Figure } from "../../../schemas/wire/messages.ts";
import { at } from "../basics/plain-data.ts";
import { MODULE } from "../basics/settings.ts";

/** A flag on the user, since it is the keeper's browser that reads it. */
export const isAskedAboutLuck = (user: User | undefined): boolean => at(user?.flags, `${MODULE}.skipsLuck`) !== true;

export const askMeAboutLuck = (isAsked: boolean): Promise<unknown> =>
  game.user.update({ flags: { [MODULE]: { skipsLuck: !isAsked } } } as never);

export const luckToOffer = ({ luck, players }: Figure): number =>
  game.settings.get(MODULE, "offersLuck") && players.some((id) => isAskedAboutLuck(game.users.get(id))) ? luck : 0;
