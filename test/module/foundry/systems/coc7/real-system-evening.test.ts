import { describe } from "vitest";
import { testEvening } from "./evening.ts";
import { noRealSystem, theRealSystem } from "./installed.ts";
import { DUKES_ESTATE, TALLOW_HOUSE } from "./places.ts";

describe.skipIf(noRealSystem)("beside the system in KEYHOLE_SYSTEM", () => {
  for (const place of [TALLOW_HOUSE, DUKES_ESTATE])
    for (const generation of [13, 14]) testEvening(theRealSystem, generation, place);
});
