import { theDouble, theSocketlibDouble } from "../stand-in/double/package.ts";
import { testBehaviours } from "./behaviours.ts";
import { testCards } from "./cards.ts";
import { testDuties } from "./duties.ts";
import { testGuard } from "./guard.ts";
import { testOpenScenes } from "./open-scenes.ts";
import { testPlayersTokens } from "./players-tokens.ts";
import { testSheets } from "./sheets.ts";
import { testSocketlib } from "./socketlib.ts";
import { testVersions } from "./versions.ts";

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
  suite(theDouble);
testSocketlib(theSocketlibDouble);
