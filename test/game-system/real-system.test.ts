import { describe } from "vitest";
import { testBehaviours } from "./behaviours.ts";
import { testCards } from "./cards.ts";
import { testDuties } from "./duties.ts";
import { noRealSystem, noSocketlib, theRealSocketlib, theRealSystem } from "./installed.ts";
import { testGuard } from "./guard.ts";
import { testOpenScenes } from "./open-scenes.ts";
import { testPlayersTokens } from "./players-tokens.ts";
import { testSheets } from "./sheets.ts";
import { testSocketlib } from "./socketlib.ts";
import { testVersions } from "./versions.ts";

describe.skipIf(noRealSystem)("beside the system in KEYHOLE_SYSTEM", () => {
  for (const suite of [
    testBehaviours,
    testSheets,
    testDuties,
    testPlayersTokens,
    testCards,
    testGuard,
    testOpenScenes,
    testVersions,
  ])
    suite(theRealSystem);
});

describe.skipIf(noSocketlib)("beside the module in KEYHOLE_SOCKETLIB", () => testSocketlib(theRealSocketlib));
