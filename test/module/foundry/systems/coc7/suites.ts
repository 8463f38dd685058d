// What runs beside both the double and the real system.
import { testBehaviours } from "./behaviours.ts";
import { testCards } from "./cards.ts";
import { testDuties } from "./duties.ts";
import { testGuard } from "./guard.ts";
import { testOpenScenes } from "./open-scenes.ts";
import { testPlayersTokens } from "./players-tokens.ts";
import { testSheets } from "./sheets.ts";
import { testVersions } from "./versions.ts";

export const SUITES = [
  testBehaviours,
  testSheets,
  testDuties,
  testPlayersTokens,
  testCards,
  testGuard,
  testOpenScenes,
  testVersions,
];
