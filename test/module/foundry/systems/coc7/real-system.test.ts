import { describe } from "vitest";
import { noRealSystem, noSocketlib, theRealSocketlib, theRealSystem } from "./installed.ts";
import { testSocketlib } from "./socketlib.ts";
import { SUITES } from "./suites.ts";

describe.skipIf(noRealSystem)("beside the system in KEYHOLE_SYSTEM", () => {
  for (const suite of SUITES) suite(theRealSystem);
});

describe.skipIf(noSocketlib)("beside the module in KEYHOLE_SOCKETLIB", () => testSocketlib(theRealSocketlib));
