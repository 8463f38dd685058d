// The module's dealings with the game system, for a test to call in a page as `system`.
import { actorTraits } from "../../../../../module/foundry/keeper/play/roster.ts";
import { browserStore } from "../../../../../module/foundry/basics/browser-store.ts";
import * as actors from "../../../../../module/foundry/systems/coc7/actors.ts";
import { showThrow } from "../../../../../module/foundry/contests/dice-so-nice.ts";
import { sheetJob } from "../../../../../module/foundry/systems/coc7/sheet-updates.ts";
import { interceptRolls } from "../../../../../module/foundry/systems/coc7/sheet-rolls.ts";

window.system = { ...actors, actorTraits, interceptRolls, browserStore, sheetJob, showThrow };
